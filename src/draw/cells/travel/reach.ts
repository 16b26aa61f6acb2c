import type { Path } from "../../../core/art.ts";
import type { Reach } from "../../../core/cell-map.ts";
import { formatCost } from "../../../core/cost.ts";
import type { Paint } from "../../path.ts";
import { grow, type Label, type Layer } from "../../scene.ts";
import { label } from "../../text.ts";
import { runs } from "../runs.ts";
import type { Sheet } from "../sheet.ts";
import { addLine, addLoop, type Curve, type Line } from "../trace/curve.ts";
import { smoothOutline } from "../trace/outline.ts";
import { padded, traceRings } from "../trace/rings.ts";
import type { Labeller } from "./labeller.ts";

/** What a cell is to one band. */
const [FURTHER, BLOCKED, REACHED] = [0, 1, 2];
const FEWEST_SIDES = 8;
/** Where along a contour its label is tried. */
const LABEL_SHARES = [0.5, 0.35, 0.65, 0.2, 0.8];

export function contourPaint({ theme, pen, unit }: Sheet): Paint {
  return { stroke: theme.reach, strokeWidth: Math.max(0.13 * pen, unit / 16) };
}

/** A contour at the edge of each band, and beyond each a veil, so that the map fades with distance. */
export function reachLayer(sheet: Sheet, labeller: Labeller): Layer {
  return { name: "reach", shapes: sheet.map.reach.flatMap((it) => bands(sheet, it, labeller)) };
}

function bands(sheet: Sheet, reach: Reach, labeller: Labeller): Path[] {
  const { theme, isInked, isFine, pen } = sheet;
  const opacity = Math.min(0.16, 0.38 / reach.limits.length);
  const veil = { fill: theme.paper, fillRule: "evenodd", opacity } as const;
  const contours = sheet.path();
  const veils = reach.limits.flatMap((limit, band) => {
    const { loops, frontiers } = traceBand(sheet, reach, band);
    for (const frontier of frontiers) addLine(contours, frontier);
    labeller.set(labelsAlong(sheet, frontiers, limit));
    return isInked || !isFine
      ? []
      : loops.reduce(addLoop, sheet.path().box(grow(sheet.frame, 2))).painted(veil);
  });
  const [x, y] = reach.from, paint = contourPaint(sheet);
  const casing = { stroke: theme.paper, strokeWidth: 2.2 * paint.strokeWidth! };
  return [
    ...veils,
    ...contours.painted({ ...casing, opacity: isInked ? undefined : 0.55 }),
    ...contours.painted(paint),
    ...sheet.path().circle(x + 0.5, y + 0.5, 0.3 * pen).painted({ ...paint, fill: theme.paper }),
  ];
}

/** A band's whole outline, and the parts of that where travel could have gone on. */
function traceBand(
  { map, isFine }: Sheet,
  { bandByCell }: Reach,
  band: number,
): { loops: Curve[]; frontiers: Line[] } {
  const others = map.legend.map(({ cost }) => cost === null ? BLOCKED : FURTHER);
  const grid = padded(map, (cell) => bandByCell[cell] <= band ? REACHED : others[map.cells[cell]]);
  const loops: Curve[] = [], frontiers: Line[] = [];
  for (const ring of traceRings(grid, REACHED, REACHED)) {
    if (!isFine && !ring.beyond.includes(FURTHER)) continue;
    const loop = smoothOutline(ring, { bays: 0.15, crags: 0 }), count = loop.xs.length;
    loops.push(loop);
    // A ring round a dear cell or two would only be clutter.
    if (ring.isHole && count <= FEWEST_SIDES) continue;
    // Starting where the frontier is broken keeps any stretch of it from being cut in two.
    const start = Math.max(0, ring.beyond.findIndex((other) => other !== FURTHER));
    const turned = (at: number): number => (start + at) % count;
    for (const [from, to] of runs(count + 1, (at) => ring.beyond[turned(at)] === FURTHER)) {
      // One more point at each end takes the line right up to whatever stopped it.
      const points = Array.from(
        { length: to - from + 2 },
        (_, at) => turned(count + from + at - 1),
      );
      frontiers.push({ xs: points.map((at) => loop.xs[at]), ys: points.map((at) => loop.ys[at]) });
    }
  }
  return { loops, frontiers };
}

function labelsAlong({ map, theme, unit }: Sheet, frontiers: Line[], limit: number): Label[] {
  const size = 1.05 * unit, halo = { color: theme.paper, width: 0.3 * size };
  const setting = { size, anchor: "middle", face: "italic", fill: theme.reach, halo } as const;
  const text = formatCost(limit, map.unit);
  const sorted = frontiers.toSorted((a, b) => b.xs.length - a.xs.length);
  const longest = sorted.slice(0, 3).filter(({ xs }) => xs.length > sorted[0].xs.length / 2);
  return longest.flatMap(({ xs, ys }) =>
    LABEL_SHARES.map((share) => Math.floor(share * xs.length))
      .map((at) => label(text, xs[at], ys[at] + 0.28 * size, setting))
  );
}
