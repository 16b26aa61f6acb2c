import { holdsSecrets } from "../cells/cell-map.ts";
import { formatNumber } from "../core/words.ts";
import type { WayloomMap } from "../kinds/mod.ts";

/** "terrain · 64 × 48 · seed 42". A copy with secrets says so, lest it be handed to the players. */
export function captionOf(map: WayloomMap): string {
  const { kind, width, height, seed } = map;
  const size = [width, height].map((side) => formatNumber(Math.round(side))).join(" × ");
  const warning = "places" in map && holdsSecrets(map) && "game master’s copy";
  return [seed && kind, size, seed && `seed ${seed}`, warning].filter(Boolean).join(" · ");
}
