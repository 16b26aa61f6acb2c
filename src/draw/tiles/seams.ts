// Where two smoothed edges meet inside one pixel, each covers only part of it, and what lies beneath
// shows as a hairline. So wherever one colour runs on across a join, a thin strip of that colour is
// laid over it. The strips change nothing else, as letting tiles overlap would.
import { type Path, PathBuilder } from "../../art/path.ts";
import type { Ground } from "../../art/ground.ts";
import type { Point } from "../../grid/grid.ts";
import type { Stamps } from "../scene.ts";
import { Margins, overlapOf, PARTS, type Span, type Stretch, widthOf } from "./margins.ts";

const NORTH = 0, EAST = 1, SOUTH = 2, WEST = 3;

/** No strips are needed in the colour of `base`, which lies beneath every tile. */
export function seamStrips(
  ground: Ground,
  pathsByItem: readonly Path[][],
  base?: string,
): Stamps[] {
  const { width, cells } = ground;
  const margins = new Margins(), stretchesBySide: Stretch[][] = [];
  const stretchesOf = (item: number, side: number): Stretch[] => {
    return stretchesBySide[4 * item + side] ??= margins.stretchesAlong(pathsByItem[item], side)
      .filter(({ color }) => color !== base);
  };
  // Many pairs of tiles need the very same strips, and share a stamp.
  const stampsByPair = new Map<number, Stamps>(), stampsByArt = new Map<string, Stamps>();
  const stampsFor = (first: number, second: number, isAcross: boolean): Stamps => {
    const pair = 2 * (first * pathsByItem.length + second) + Number(isAcross);
    if (!stampsByPair.has(pair)) {
      const sides = isAcross ? [EAST, WEST] : [SOUTH, NORTH];
      const art = stripsBetween(
        stretchesOf(first, sides[0]),
        stretchesOf(second, sides[1]),
        isAcross,
      );
      const key = JSON.stringify(art);
      if (!stampsByArt.has(key)) stampsByArt.set(key, { type: "stamps", art, at: [] });
      stampsByPair.set(pair, stampsByArt.get(key)!);
    }
    return stampsByPair.get(pair)!;
  };
  cells.forEach((item, cell) => {
    const x = cell % width, y = Math.floor(cell / width);
    if (x > 0) stampsFor(cells[cell - 1], item, true).at.push(x, y);
    if (y > 0) stampsFor(cells[cell - width], item, false).at.push(x, y);
  });
  return [...stampsByArt.values()].filter(({ art }) => art.length > 0);
}

/** Strips along the top of a cell, or else down its left side; `before` is the tile beyond it. */
function stripsBetween(before: Stretch[], after: Stretch[], isAcross: boolean): Path[] {
  const inCell = ([along, through]: Point): Point =>
    isAcross ? [through / PARTS, along / PARTS] : [along / PARTS, through / PARTS];
  const builderByColor = new Map<string, PathBuilder>();
  for (const outer of before) {
    for (const inner of after) {
      const shared = overlapOf(outer.span, inner.span);
      if (inner.color !== outer.color || widthOf(shared) <= 0) continue;
      if (!builderByColor.has(inner.color)) builderByColor.set(inner.color, new PathBuilder(1000));
      builderByColor.get(inner.color)!.polyline(stripOver(shared, outer, inner).map(inCell))
        .close();
    }
  }
  return [...builderByColor].flatMap(([fill, builder]) => builder.painted({ fill }));
}

/** Six corners, each as its distances along the join and through it. */
function stripOver([start, end]: Span, outer: Stretch, inner: Stretch): Point[] {
  // The nearest samples lie half a part from the join, so a leaning stretch is found a part apart.
  const farSideOf = ({ span, innerSpan }: Stretch): Span =>
    overlapOf(innerSpan, [start + innerSpan[0] - span[0] - 1, end + innerSpan[1] - span[1] + 1]);
  const top = farSideOf(outer), bottom = farSideOf(inner);
  const up = 0.5 - outer.depth, down = inner.depth - 0.5;
  return [[top[0], up], [top[1], up], [end, 0], [bottom[1], down], [bottom[0], down], [start, 0]];
}
