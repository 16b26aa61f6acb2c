// The kinds of place that Wayloom knows. Any other word is a kind too, of which it knows nothing.
import type { NamedCell } from "../travel/ends.ts";

export interface Place extends NamedCell {
  /** Absent indoors unless the author gave one, and in maps that were saved without kinds. */
  kind?: string;
  /** Only the game master's map holds anything secret. */
  secret?: boolean;
}

const SETTLEMENTS = ["capital", "town", "port", "village"] as const;
export const UNINHABITED = ["ruin", "tower", "cave"] as const;
export const KNOWN_KINDS = [...SETTLEMENTS, ...UNINHABITED] as const;

export type KnownKind = typeof KNOWN_KINDS[number];

export function isKnownKind(kind: string | undefined): kind is KnownKind {
  return KNOWN_KINDS.some((known) => known === kind);
}

/** Whether people live there, so that it has a town's name and a road. */
export function isSettlement({ kind }: { kind?: string }): boolean {
  return kind === undefined || SETTLEMENTS.some((known) => known === kind);
}
