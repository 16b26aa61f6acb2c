// Joins the separate pieces of a shape, by as little as can be.
import { UnionFind } from "../../grid/union-find.ts";
import { forEachPair, type Graph, neighbourOf, piecesOf } from "./graph.ts";

/**
 * Each bridge lists its cells, from one on a piece to one on another. All the pieces spread over
 * the gaps at once, and of the places where two meet, the nearest are taken until all are joined.
 */
export function bridgesOf(graph: Graph, isCovered: ArrayLike<number>): number[][] {
  const { cells, sides } = graph, pieces = piecesOf(graph, isCovered);
  const pieceByCell = new Int32Array(cells).fill(-1), distanceByCell = new Int32Array(cells);
  const backByCell = new Int32Array(cells).fill(-1), queue = new Int32Array(cells);
  let end = 0;
  for (let cell = 0; cell < cells; cell++) {
    if (isCovered[cell] === 1) pieceByCell[queue[end++] = cell] = pieces.rootOf(cell);
  }
  for (let index = 0; index < end; index++) {
    for (let side = 0, cell = queue[index]; side < sides; side++) {
      const next = neighbourOf(graph, cell, side);
      if (pieceByCell[next] !== -1) continue;
      pieceByCell[queue[end++] = next] = pieceByCell[cell];
      distanceByCell[next] = distanceByCell[cell] + 1;
      backByCell[next] = cell;
    }
  }

  const gapByPair = new Map<number, { length: number; meetings: [number, number][] }>();
  forEachPair(graph, (a, b) => {
    const first = pieceByCell[a], second = pieceByCell[b];
    if (first === second) return;
    const pair = Math.min(first, second) * cells + Math.max(first, second);
    const length = distanceByCell[a] + distanceByCell[b], gap = gapByPair.get(pair);
    if (length === gap?.length) gap.meetings.push([a, b]);
    else if (length < (gap?.length ?? Infinity)) {
      gapByPair.set(pair, { length, meetings: [[a, b]] });
    }
  });

  const wayBack = (cell: number): number[] => {
    const way = [cell];
    while (backByCell[cell] !== -1) way.push(cell = backByCell[cell]);
    return way;
  };
  const joined = new UnionFind(cells);
  return [...gapByPair.values()].sort((a, b) => a.length - b.length)
    // Between two straight sides, a bridge looks best in the middle.
    .map(({ meetings }) => meetings[meetings.length >> 1])
    .filter(([a, b]) => joined.join(pieceByCell[a], pieceByCell[b]))
    .map(([a, b]) => [...wayBack(a).reverse(), ...wayBack(b)]);
}
