// The solver's `connect` joins open cells that touch. Where tiles have walls along their edges that
// is not enough, so this then opens a wall between any two regions that it parts.
import type { Terrain } from "../../art/ground.ts";
import { InputError } from "../../core/errors.ts";
import { Router } from "../../engines/route/mod.ts";
import type { Connection, Constraint, Flaw, SolvedMap } from "../../engines/wfc/mod.ts";
import { boxAround, clipBox, crop, grow } from "../../grid/box.ts";
import { OUTWARD } from "../../grid/directions.ts";
import { cellAt, contains, formatPoint, type Point, pointOf } from "../../grid/grid.ts";
import { UnionFind } from "../../grid/union-find.ts";

interface PartingWall {
  at: Point;
  side: number;
  /** The regions to either side. */
  regions: [number, number];
}

export function connectPastWalls({ points, option }: Connection, legend: Terrain[]): Constraint {
  return () => ({
    inspect(map: SolvedMap): Flaw | undefined {
      const { width, height, cells } = map;
      const { regionByCell } = new Router({ width, height, cells, legend }).regions();
      const listed = points && new Set(points.map((at) => regionByCell[cellAt(map, at)]));
      const walls = listed?.size === 1 ? [] : partingWalls(map, regionByCell);
      if (walls.length === 0) return undefined;
      return {
        size: new Set(regionByCell).size,
        mend: (effort) => openWalls(map, walls, legend, effort),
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

function partingWalls(map: SolvedMap, regionByCell: Int32Array): PartingWall[] {
  const walls: PartingWall[] = [];
  regionByCell.forEach((region, cell) => {
    const at = pointOf(map, cell);
    OUTWARD.forEach(([dx, dy], side) => {
      const beyond: Point = [at[0] + dx, at[1] + dy];
      const other = contains(map, beyond) ? regionByCell[cellAt(map, beyond)] : -1;
      if (region >= 0 && other >= 0 && other !== region) {
        walls.push({ at, side, regions: [region, other] });
      }
    });
  });
  return walls;
}

/** Kruskal's method: walls are tried in a random order, and skipped once their sides are joined. */
function openWalls(map: SolvedMap, walls: PartingWall[], legend: Terrain[], effort: number): void {
  const joined = new UnionFind(map.cells.length);
  const itemsBySide = OUTWARD.map((_, side) =>
    legend.flatMap(({ cost, walls = 0 }, item) => cost === null || walls >> side & 1 ? [] : item)
  );
  for (const { at: [x, y], side, regions: [near, far] } of map.random.shuffle(walls)) {
    if (joined.rootOf(near) === joined.rootOf(far)) continue;
    const box = clipBox(boxAround([x, y], 1 + map.random.below(2 + effort)), map);
    const countRegions = (): number => {
      const around = crop(map, clipBox(grow(box, 1), map));
      return new Set(new Router({ ...around, legend }).regions().regionByCell).size;
    };
    const before = countRegions();
    const force = [{ cells: [cellAt(map, [x, y])], items: itemsBySide[side] }];
    if (map.redraw({ box, force, isBetter: () => countRegions() < before })) {
      joined.join(near, far);
    }
  }
}
