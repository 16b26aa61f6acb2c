import type { Case } from "../../tests/support/wfc-corpus.ts";

/** Another solver. None of them repairs, so an attempt may end without a map. */
export interface Peer {
  attempt(task: Case, seed: number): Attempt | Promise<Attempt>;
}

export interface Attempt {
  milliseconds: number;
  cells?: number[];
}

/** The peers' numbers for our symmetries. They have none for turning without mirroring. */
export const POSES: Record<string, number> = { none: 1, mirror: 2, all: 8 };
