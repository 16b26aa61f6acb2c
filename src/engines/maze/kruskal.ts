import type { Random } from "../../core/random.ts";
import { forEachPair, type Graph } from "./graph.ts";
import type { Passages } from "./passages.ts";
import { Pieces } from "./pieces.ts";

/** Opens walls in random order wherever they part two pieces. It keeps passages carved already. */
export function kruskal(graph: Graph, random: Random, passages: Passages): void {
  const pieces = new Pieces(graph.cells);
  passages.forEach((from, to) => pieces.join(from, to));
  const slots = new Int32Array(graph.neighbours.length >> 1);
  let count = 0;
  forEachPair(graph, (_cell, _other, slot) => slots[count++] = slot);
  for (const slot of random.shuffle(slots.subarray(0, count))) {
    const cell = (slot / graph.sides) | 0, other = graph.neighbours[slot];
    if (pieces.join(cell, other)) passages.add(cell, other);
  }
}
