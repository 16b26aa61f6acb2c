import { formatNumber } from "../core/words.ts";
import type { WayloomMap } from "../kinds/mod.ts";

/** "terrain · 64 × 48 · seed 42". */
export function captionOf({ kind, width, height, seed }: WayloomMap): string {
  const size = [width, height].map((side) => formatNumber(Math.round(side))).join(" × ");
  return [seed && kind, size, seed && `seed ${seed}`].filter(Boolean).join(" · ");
}
