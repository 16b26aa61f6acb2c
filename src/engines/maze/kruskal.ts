import type { Random } from "../../core/random.ts";
import { forEachPair, type Graph, neighbourOf } from "./graph.ts";
import type { Passages } from "./passages.ts";
import { Pieces } from "./pieces.ts";

/** Opens walls in random order wherever they part two pieces. It keeps passages carved already. */
export function kruskal(graph: Graph, random: Random, passages: Passages): void {
  const pieces = new Pieces(graph.cells);
  passages.forEach((from, to) => pieces.join(from, to));
  const walls = new Int32Array(graph.cells * graph.sides >> 1);
  let count = 0;
  forEachPair(graph, (cell, _other, side) => walls[count++] = cell * graph.sides + side);
  for (const wall of random.shuffle(walls.subarray(0, count))) {
    const cell = (wall / graph.sides) | 0,
      other = neighbourOf(graph, cell, wall - cell * graph.sides);
    if (pieces.join(cell, other)) passages.add(cell, other);
  }
}
