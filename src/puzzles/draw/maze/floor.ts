import type { Path } from "../../../art/path.ts";
import { type Board, cornerOf, isRim } from "../../../engines/maze/board.ts";
import { distancesOf, flood } from "../../../engines/maze/passages.ts";
import { type Links, neighbourOf, sideTowards } from "../../../engines/maze/graph.ts";
import { Pen } from "./pen.ts";
import { shadeAt } from "./shades.ts";

/** Enough that the eye sees a gradient, and few enough that each is one large shape. */
const MOST_BANDS = 64;
/** Each band overlaps its neighbours by this much, or the paper would show between them. */
const SEAM = 0.06;

export function plainFloor(board: Board, fill: string): Path[] {
  const [d] = traceBands(board, new Uint8Array(board.cells), 1);
  return [{ type: "path", d, fill }];
}

/** Shades each cell by its distance from the entrance. */
export function heatMap(board: Board, links: Links, entrance: number, shades: string[]): Path[] {
  const tree = flood(links, entrance), distanceByCell = distancesOf(tree);
  const steps = distanceByCell[tree.to[tree.count - 1]] + 1, bands = Math.min(steps, MOST_BANDS);
  const bandByCell = distanceByCell.map((distance) => Math.floor(distance * bands / steps));
  return traceBands(board, bandByCell, bands).map((d, band) => {
    const color = shadeAt(shades, band / Math.max(1, bands - 1));
    return { type: "path", d, fill: color, stroke: color, strokeWidth: SEAM };
  });
}

/** The path data that outlines each band's cells. */
function traceBands(board: Board, bandByCell: ArrayLike<number>, bands: number): string[] {
  const { cells, sides, lattice } = board;
  const pens = Array.from({ length: bands }, () => new Pen(lattice));
  const isTraced = new Uint8Array(cells * sides);
  const isBorder = (cell: number, side: number): boolean => {
    const other = neighbourOf(board, cell, side);
    return other === cell ? isRim(board, cell, side) : bandByCell[other] !== bandByCell[cell];
  };
  const traceFrom = (cell: number, side: number, pen: Pen): void => {
    pen.moveTo(cornerOf(board, cell, side));
    while (isTraced[cell * sides + side] === 0) {
      isTraced[cell * sides + side] = 1;
      pen.lineTo(cornerOf(board, cell, side + 1));
      // Swing round the corner, through the band's own cells, to the next side on its border.
      for (side = (side + 1) % sides; !isBorder(cell, side); side = (side + 1) % sides) {
        const other = neighbourOf(board, cell, side);
        if (other !== cell) side = sideTowards(board, other, cell);
        cell = other;
      }
    }
    pen.close();
  };
  for (let cell = 0; cell < cells; cell++) {
    for (let side = 0; side < sides; side++) {
      if (isTraced[cell * sides + side] === 1 || !isBorder(cell, side)) continue;
      traceFrom(cell, side, pens[bandByCell[cell]]);
    }
  }
  return pens.map(String);
}
