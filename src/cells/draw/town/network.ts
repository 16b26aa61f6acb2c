// The centre lines of streets or walls, found from their cells, with the staircases straightened.
import { clamp } from "../../../core/math.ts";
import { opposite, OUTWARD } from "../../../grid/directions.ts";
import { middleOf, type Point, pointOf, type Size } from "../../../grid/grid.ts";
import { between, distanceBetween, simplify, smoothed } from "../../../grid/polyline.ts";

/** A line from one junction or end to the next. */
export interface StreetLine {
  cells: number[];
  points: Point[];
}

export interface Network {
  stretches: StreetLine[];
  /** Where four cells make a square: the ground between their middles. The stretches go round it. */
  squares: Point[][];
}

/** In cells: how far a line may stray when it is straightened, and a junction from its cell's middle. */
const [TOLERANCE, JUNCTION_SLACK] = [0.3, 0.45];
/** A stretch's heading is judged this many cells from its junction. */
const SIGHT = 4;

/** Joins the cells that are `isIn` by their sides. A stretch also ends wherever `isBreak`. */
export function networkOf(
  size: Size,
  isIn: (cell: number) => boolean,
  isBreak: (cell: number) => boolean = () => false,
): Network {
  const { width, height } = size, waysByCell = new Map<number, number[]>(), squares: Point[][] = [];
  const has = (x: number, y: number): boolean =>
    x >= 0 && y >= 0 && x < width && y < height && isIn(y * width + x);
  for (let cell = 0; cell < width * height; cell++) {
    if (!isIn(cell)) continue;
    const [x, y] = pointOf(size, cell);
    const ways = [...OUTWARD.keys()].filter((way) => {
      const [dx, dy] = OUTWARD[way];
      const isFlanked = (side: number): boolean =>
        has(x - side * dy, y + side * dx) && has(x + dx - side * dy, y + dy + side * dx);
      return has(x + dx, y + dy) && !(isFlanked(1) && isFlanked(-1));
    });
    if (ways.length > 0 || !has(x + 1, y)) waysByCell.set(cell, ways);
    if (has(x + 1, y) && has(x, y + 1) && has(x + 1, y + 1)) {
      squares.push(
        [cell, cell + 1, cell + width + 1, cell + width].map((it) => middleOfCell(size, it)),
      );
    }
  }
  const chains = chainsOf(size, waysByCell, isBreak), junctions = junctionsOf(size, chains);
  const stretches = chains.map((cells) => {
    const line = cells.map((cell) => junctions.get(cell) ?? middleOfCell(size, cell));
    return { cells, points: simplify(smoothed(line, 2), TOLERANCE) };
  });
  return { stretches, squares };
}

export function middleOfCell(size: Size, cell: number): Point {
  return middleOf(pointOf(size, cell));
}

/** Each straight part of a line. */
export function segmentsOf(points: readonly Point[]): [Point, Point][] {
  return points.slice(1).map((to, at): [Point, Point] => [points[at], to])
    .filter(([from, to]) => distanceBetween(from, to) > 0);
}

/** The cells from each junction to the next, and round each loop that has none. */
function chainsOf(
  { width }: Size,
  waysByCell: Map<number, number[]>,
  isBreak: (cell: number) => boolean,
): number[][] {
  const chains: number[][] = [], walked = new Set<number>();
  const isEnd = (cell: number): boolean => waysByCell.get(cell)!.length !== 2 || isBreak(cell);
  const cells = [...waysByCell.keys()];
  for (const start of [...cells.filter(isEnd), ...cells]) {
    const ways = waysByCell.get(start)!;
    if (ways.length === 0 && !walked.has(4 * start)) chains.push([start, start]);
    if (ways.length === 0) walked.add(4 * start);
    for (let way of ways) {
      if (walked.has(4 * start + way)) continue;
      const chain = [start];
      for (let cell = start;;) {
        walked.add(4 * cell + way);
        chain.push(cell += OUTWARD[way][0] + OUTWARD[way][1] * width);
        const back = opposite(way);
        walked.add(4 * cell + back);
        if (cell === start || isEnd(cell)) break;
        way = waysByCell.get(cell)!.find((next) => next !== back)!;
      }
      chains.push(chain);
    }
  }
  return chains;
}

/** Moves each junction onto the straightest way through it, so that a side street puts no kink in that. */
function junctionsOf(size: Size, chains: readonly number[][]): Map<number, Point> {
  const sightsByCell = new Map<number, Point[]>(), junctions = new Map<number, Point>();
  for (const chain of chains.flatMap((chain) => [chain, chain.toReversed()])) {
    const far = Math.min(SIGHT, chain.length - 1);
    const sight = between(middleOfCell(size, chain[far - 1]), middleOfCell(size, chain[far]), 0.5);
    sightsByCell.set(chain[0], [...sightsByCell.get(chain[0]) ?? [], sight]);
  }
  for (const [cell, sights] of sightsByCell) {
    const middle = middleOfCell(size, cell);
    const [best] = sights.flatMap((a, at) =>
      sights.slice(at + 1).map((b) => {
        const toA = distanceBetween(middle, a), detour = toA + distanceBetween(middle, b);
        return { at: between(a, b, toA / detour), straightness: distanceBetween(a, b) / detour };
      })
    ).sort((a, b) => b.straightness - a.straightness);
    if (!(best?.straightness > 0.8)) continue;
    const [x, y] = middle.map((value, axis) =>
      clamp(best.at[axis], value - JUNCTION_SLACK, value + JUNCTION_SLACK)
    );
    junctions.set(cell, [x, y]);
  }
  return junctions;
}
