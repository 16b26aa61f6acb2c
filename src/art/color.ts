// Colours are `#rrggbb` throughout.

export type Rgb = [red: number, green: number, blue: number];

export function rgbOf(color: string): Rgb {
  const bits = parseInt(color.slice(1), 16);
  return [bits >> 16, (bits >> 8) & 255, bits & 255];
}

export function colorOf(rgb: ArrayLike<number>): string {
  const bits = (1 << 24) | (rgb[0] << 16) | (rgb[1] << 8) | rgb[2];
  return `#${bits.toString(16).slice(1)}`;
}

/** The colour that lies `fraction` (0 to 1) of the way from `from` to `to`. */
export function mix(from: string, to: string, fraction: number): string {
  const target = rgbOf(to);
  return colorOf(rgbOf(from).map((part, at) => Math.round(part + (target[at] - part) * fraction)));
}

/** How light a colour looks, from 0 for black to 1 for white. */
export function lightness(color: string): number {
  const [red, green, blue] = rgbOf(color);
  return (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
}
