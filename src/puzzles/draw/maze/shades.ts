import { mix } from "../../../art/color.ts";

/** The colour that lies `share` (0 to 1) of the way along a style's `shades`. */
export function shadeAt(shades: readonly string[], share: number): string {
  const place = share * (shades.length - 1), below = Math.floor(place);
  return mix(shades[below], shades[Math.ceil(place)], place - below);
}
