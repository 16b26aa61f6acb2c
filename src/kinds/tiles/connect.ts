// The solver's `connect` joins open cells that touch. Where tiles have walls along their edges that
// is not enough, so this then opens a wall between any two regions that it parts.
import type { Terrain } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { Router } from "../../engines/route/mod.ts";
import type { Connection, Constraint, Flaw, SolvedMap } from "../../engines/wfc/mod.ts";
import { type Box, boxAround, clipBox, crop, grow } from "../../grid/box.ts";
import { OUTWARD } from "../../grid/directions.ts";
import { cellAt, contains, formatPoint, type Point, pointOf } from "../../grid/grid.ts";
import { UnionFind } from "../../grid/union-find.ts";

interface Wall {
  at: Point;
  side: number;
  /** The regions to either side. */
  regions: [number, number];
}

export function connectPastWalls({ points, option }: Connection, legend: Terrain[]): Constraint {
  return () => ({
    inspect(canvas: SolvedMap): Flaw | undefined {
      const { width, height, cells } = canvas;
      const { regionByCell } = new Router({ width, height, cells, legend }).regions();
      const listed = points && new Set(points.map((at) => regionByCell[cellAt(canvas, at)]));
      const walls = listed?.size === 1 ? [] : partingWalls(canvas, regionByCell);
      if (walls.length === 0) return undefined;
      return {
        size: new Set(regionByCell).size,
        mend: (effort) => openWalls(canvas, walls, legend, effort),
        explain: () =>
          new InputError(
            `the wall beside ${formatPoint(walls[0].at)} could not be opened. ` +
              "Remove any pins that hold it, or give the tileset more tiles with a way through.",
            { option },
          ),
      };
    },
  });
}

/** The region of each cell in a box, or -1 where it is blocked. */
function regionsIn(canvas: SolvedMap, box: Box, legend: Terrain[]): Int32Array {
  return new Router({ ...crop(canvas, box), legend }).regions().regionByCell;
}

function partingWalls(canvas: SolvedMap, regionByCell: Int32Array): Wall[] {
  const walls: Wall[] = [];
  regionByCell.forEach((region, cell) => {
    const at = pointOf(canvas, cell);
    OUTWARD.forEach(([dx, dy], side) => {
      const beyond: Point = [at[0] + dx, at[1] + dy];
      const other = contains(canvas, beyond) ? regionByCell[cellAt(canvas, beyond)] : -1;
      if (region >= 0 && other >= 0 && other !== region) {
        walls.push({ at, side, regions: [region, other] });
      }
    });
  });
  return walls;
}

/** Kruskal's method: walls are tried in a random order, and skipped once their sides are joined. */
function openWalls(canvas: SolvedMap, walls: Wall[], legend: Terrain[], effort: number): void {
  const joined = new UnionFind(canvas.cells.length);
  const itemsBySide = OUTWARD.map((_, side) =>
    legend.flatMap(({ cost, walls = 0 }, item) => cost === null || walls >> side & 1 ? [] : item)
  );
  for (const { at: [x, y], side, regions: [near, far] } of canvas.random.shuffle(walls)) {
    if (joined.rootOf(near) === joined.rootOf(far)) continue;
    const box = clipBox(boxAround([x, y], 1 + canvas.random.below(2 + effort)), canvas);
    const countRegions = (): number =>
      new Set(regionsIn(canvas, clipBox(grow(box, 1), canvas), legend)).size;
    const before = countRegions();
    const force = [{ cells: [cellAt(canvas, [x, y])], items: itemsBySide[side] }];
    if (canvas.redraw({ box, force, isBetter: () => countRegions() < before })) {
      joined.join(near, far);
    }
  }
}
