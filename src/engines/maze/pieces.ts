import type { Grid } from "../../grid/grid.ts";
import { forEachPair, type Graph } from "./graph.ts";
import { SQUARES, TiledLattice } from "./lattice.ts";

/** Which cells are joined so far (union-find). */
export class Pieces {
  /** The next cell towards the piece's head; at the head, minus the piece's size. */
  readonly #towardsHead: Int32Array;

  constructor(cells: number) {
    this.#towardsHead = new Int32Array(cells).fill(-1);
  }

  /** The one cell that stands for this cell's piece. */
  headOf(cell: number): number {
    const towardsHead = this.#towardsHead;
    while (towardsHead[cell] >= 0) {
      const next = towardsHead[cell];
      if (towardsHead[next] >= 0) towardsHead[cell] = towardsHead[next];
      cell = next;
    }
    return cell;
  }

  sizeOf(cell: number): number {
    return -this.#towardsHead[this.headOf(cell)];
  }

  /** False if they were one piece already. */
  join(a: number, b: number): boolean {
    const towardsHead = this.#towardsHead;
    const headA = this.headOf(a), headB = this.headOf(b);
    if (headA === headB) return false;
    const larger = towardsHead[headA] <= towardsHead[headB] ? headA : headB;
    const smaller = headA + headB - larger;
    towardsHead[larger] += towardsHead[smaller];
    towardsHead[smaller] = larger;
    return true;
  }

  /** The heads of the pieces that `counts`, largest first. */
  heads(counts: (head: number) => boolean): number[] {
    const heads: number[] = [];
    this.#towardsHead.forEach((next, cell) => next < 0 && counts(cell) && heads.push(cell));
    return heads.sort((a, b) => this.sizeOf(b) - this.sizeOf(a));
  }
}

/** Joins adjoining cells that have the same label. */
export function piecesByLabel(graph: Graph, labelByCell: ArrayLike<number>): Pieces {
  const pieces = new Pieces(graph.cells);
  forEachPair(graph, (a, b) => labelByCell[a] === labelByCell[b] && pieces.join(a, b));
  return pieces;
}

/** Joins the cells of a picture that are alike and side by side. */
export function piecesOfGrid(grid: Grid): Pieces {
  return piecesByLabel(new TiledLattice(SQUARES, grid), grid.cells);
}
