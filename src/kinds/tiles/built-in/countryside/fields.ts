import type { Path } from "../../../../core/art.ts";
import { mix } from "../../../../core/color.ts";
import type { Random } from "../../../../core/random.ts";
import { PathBuilder } from "../../../../draw/path.ts";
import type { Box } from "../../../../draw/scene.ts";
import type { Plot } from "./plots.ts";

const CROPS = ["#e6cd74", "#edda92", "#d9b863", "#b3c471", "#c9a877", "#dfd587"];
const HEDGE = "#7d9a55";
const MARGIN = 0.022, ROADSIDE = 0.11, FURROW_GAP = 0.075;

/** A patchwork over the quarters whose corners are farmland. Two side by side may be one field. */
export function drawFields({ corners, ways }: Plot, random: Random): Path[] {
  const [north, east, south, west] = ways.map((way) => way === "." ? MARGIN : ROADSIDE);
  const quarter = (left: number, top: number, right: number, bottom: number): Box => ({
    x: left,
    y: top,
    width: right - left,
    height: bottom - top,
  });
  const far = 1 - MARGIN;
  const quarters = [
    quarter(MARGIN, MARGIN, 0.5 - north, 0.5 - west),
    quarter(0.5 + north, MARGIN, far, 0.5 - east),
    quarter(0.5 + south, 0.5 + east, far, far),
    quarter(MARGIN, 0.5 + west, 0.5 - south, far),
  ];
  const first = random.below(4), second = (first + 1) % 4;
  const isJoined = corners[first] === "f" && corners[second] === "f" && ways[first] === ".";
  if (isJoined) {
    const [a, b] = [quarters[first], quarters[second]];
    const [left, top] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
    quarters[first] = quarter(
      left,
      top,
      Math.max(a.x + a.width, b.x + b.width),
      Math.max(a.y + a.height, b.y + b.height),
    );
  }
  return quarters.filter((_, corner) => corners[corner] === "f" && !(isJoined && corner === second))
    .flatMap((box) => field(box, random));
}

function field({ x, y, width, height }: Box, random: Random): Path[] {
  const fill = random.pick(CROPS);
  const nudge = (): number => random.between(0.008, 0.035);
  const outline = new PathBuilder(1000).polyline([
    [x + nudge(), y + nudge()],
    [x + width - nudge(), y + nudge()],
    [x + width - nudge(), y + height - nudge()],
    [x + nudge(), y + height - nudge()],
  ]).close();
  const furrows = new PathBuilder(1000), runsAcross = random.below(2) === 0;
  const span = runsAcross ? height : width, count = Math.round(span / FURROW_GAP);
  for (let furrow = 1; furrow < count; furrow++) {
    const along = span * furrow / count;
    if (runsAcross) furrows.moveTo(x + 0.06, y + along).lineTo(x + width - 0.06, y + along);
    else furrows.moveTo(x + along, y + 0.06).lineTo(x + along, y + height - 0.06);
  }
  return [
    { type: "path", d: outline.toString(), fill, stroke: HEDGE, strokeWidth: 0.022 },
    { type: "path", d: furrows.toString(), stroke: mix(fill, "#6b5226", 0.22), strokeWidth: 0.014 },
  ];
}
