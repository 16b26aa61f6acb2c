export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** `box`, larger by `margin` on every side. */
export function grow({ x, y, width, height }: Box, margin: number): Box {
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function encloses(outer: Box, { x, y, width, height }: Box): boolean {
  return x >= outer.x && x + width <= outer.x + outer.width &&
    y >= outer.y && y + height <= outer.y + outer.height;
}
