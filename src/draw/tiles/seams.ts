// Where two smoothed edges meet inside one pixel, each covers only part of it, and what lies beneath
// shows as a hairline. So wherever one colour runs on across a join, a thin strip of that colour is
// laid over it. The strips change nothing else, as letting tiles overlap would.
import type { Bitmap, Path } from "../../core/art.ts";
import { colorOf } from "../../core/color.ts";
import type { Ground } from "../../core/cell-map.ts";
import type { TileArt } from "../../core/tile-art.ts";
import { Painter } from "../../engines/vector/painter.ts";
import { PathBuilder } from "../path.ts";

/** Tiles are compared at this many pixels a side. */
const SIDE = 50;
/** How many of those pixels a strip reaches into each tile, at most. */
const REACH = 3;

/** A stretch along a join, in pixels, where both tiles have one colour to a depth. */
interface Run {
  color: string;
  depth: number;
  start: number;
  end: number;
}

/** No strips are needed in the colour of `base`, which lies beneath every tile. */
export function seamStrips(ground: Ground, art: TileArt, base?: string): Path[] {
  const { width, height, cells, legend } = ground;
  const painter = new Painter(art, { width: SIDE, height: SIDE });
  const builderByColor = new Map<string, PathBuilder>();
  const runsByPair = new Map<number, Run[]>();
  const mend = (x: number, y: number, before: number, isAcross: boolean): void => {
    const items = [cells[before], cells[y * width + x]];
    const pair = 2 * (items[0] * legend.length + items[1]) + Number(isAcross);
    if (!runsByPair.has(pair)) {
      const [first, second] = items.map((item) => legend[item].tiles?.[0]);
      const runs = first && second
        ? sharedRuns(painter.bitmapOf(first), painter.bitmapOf(second), isAcross)
        : [];
      runsByPair.set(pair, runs.filter(({ color }) => color !== base));
    }
    for (const { color, depth, start, end } of runsByPair.get(pair)!) {
      if (!builderByColor.has(color)) builderByColor.set(color, new PathBuilder());
      const [from, length, reach] = [start / SIDE, (end - start) / SIDE, depth / SIDE];
      builderByColor.get(color)!.box(
        isAcross
          ? { x: x - reach, y: y + from, width: 2 * reach, height: length }
          : { x: x + from, y: y - reach, width: length, height: 2 * reach },
      );
    }
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (x > 0) mend(x, y, y * width + x - 1, true);
      if (y > 0) mend(x, y, (y - 1) * width + x, false);
    }
  }
  return Array.from(
    builderByColor,
    ([fill, builder]) => ({ type: "path", d: builder.toString(), fill }),
  );
}

/** `second` lies to the right of `first`, or else below it. */
function sharedRuns(first: Bitmap, second: Bitmap, isAcross: boolean): Run[] {
  const pixelOf = ({ rgba }: Bitmap, along: number, through: number): Uint8Array => {
    const at = 4 * (isAcross ? along * SIDE + through : through * SIDE + along);
    return rgba.subarray(at, at + 4);
  };
  const runs: Run[] = [];
  for (let along = 0; along < SIDE; along++) {
    const pixel = pixelOf(second, along, 0);
    const isSame = (other: Uint8Array): boolean => other.every((value, at) => value === pixel[at]);
    let depth = 0;
    while (
      depth < REACH && isSame(pixelOf(first, along, SIDE - 1 - depth)) &&
      isSame(pixelOf(second, along, depth))
    ) depth++;
    if (depth === 0 || pixel[3] < 255) continue;
    const color = colorOf(pixel), last = runs.at(-1);
    if (last?.end === along && last.color === color && last.depth === depth) last.end++;
    else runs.push({ color, depth, start: along, end: along + 1 });
  }
  // One pixel alone is the smoothed edge of a shape.
  return runs.filter(({ start, end }) => end - start > 1);
}
