import type { Paint, Path } from "../../../art/path.ts";
import type { Reach } from "../../cell-map.ts";
import { formatCost } from "../../cost.ts";
import type { Label, Layer } from "../../../draw/scene.ts";
import { label } from "../../../draw/text.ts";
import { addLine, type Line, runs, smoothOutline } from "../curves.ts";
import type { MapCanvas } from "../canvas.ts";
import { padded, traceRings } from "../../../grid/rings.ts";
import type { Labeller } from "../labeller.ts";

/** What a cell is to one band. */
const [FURTHER, BLOCKED, REACHED] = [0, 1, 2];
const FEWEST_SIDES = 8;
/** Where along a contour its label is tried. */
const LABEL_SHARES = [0.5, 0.35, 0.65, 0.2, 0.8];

export function contourPaint({ theme, pen, unit, isInked }: MapCanvas): Paint {
  // In one ink, a heavy contour would pass for a route.
  const weight = isInked ? 0.13 : 0.18;
  return { stroke: theme.reach, strokeWidth: Math.max(weight * pen, weight * unit / 2) };
}

/** A contour at the edge of each band, on a ribbon of its colour as a frontier is. */
export function reachLayer(canvas: MapCanvas, labeller: Labeller): Layer {
  return { name: "reach", shapes: canvas.map.reach.flatMap((it) => bands(canvas, it, labeller)) };
}

function bands(canvas: MapCanvas, reach: Reach, labeller: Labeller): Path[] {
  const { theme, isInked, pen } = canvas, contours = canvas.path();
  reach.limits.forEach((limit, band) => {
    const frontiers = frontiersOf(canvas, reach, band);
    for (const frontier of frontiers) addLine(contours, frontier);
    labeller.set(labelsAlong(canvas, frontiers, limit));
  });
  const [x, y] = reach.from, paint = contourPaint(canvas), width = paint.strokeWidth!;
  const ribbon = { stroke: theme.reach, strokeWidth: 5 * width, opacity: 0.16 };
  const casing = { stroke: theme.paper, strokeWidth: 1.9 * width };
  return [
    ...isInked ? [] : contours.painted(ribbon),
    ...contours.painted({ ...casing, opacity: isInked ? undefined : 0.8 }),
    ...contours.painted(paint),
    ...canvas.path().circle(x + 0.5, y + 0.5, 0.3 * pen).painted({ ...paint, fill: theme.paper }),
  ];
}

/** The parts of a band's outline where travel could have gone on. */
function frontiersOf({ map }: MapCanvas, { bandByCell }: Reach, band: number): Line[] {
  const others = map.legend.map(({ cost }) => cost === null ? BLOCKED : FURTHER);
  const grid = padded(map, (cell) => bandByCell[cell] <= band ? REACHED : others[map.cells[cell]]);
  const frontiers: Line[] = [];
  for (const ring of traceRings(grid, REACHED, REACHED)) {
    if (!ring.beyond.includes(FURTHER)) continue;
    const loop = smoothOutline(ring, { bays: 0.15, crags: 0 }), count = loop.xs.length;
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
  return frontiers;
}

function labelsAlong({ map, theme, unit }: MapCanvas, frontiers: Line[], limit: number): Label[] {
  const size = 1.2 * unit, halo = { color: theme.paper, width: 0.3 * size };
  const setting = { size, anchor: "middle", face: "bold", fill: theme.reach, halo } as const;
  const text = formatCost(limit, map.unit);
  const sorted = frontiers.toSorted((a, b) => b.xs.length - a.xs.length);
  const longest = sorted.slice(0, 3).filter(({ xs }) => xs.length > sorted[0].xs.length / 2);
  return longest.flatMap(({ xs, ys }) =>
    LABEL_SHARES.map((share) => Math.floor(share * xs.length))
      .map((at) => label(text, xs[at], ys[at] + 0.28 * size, setting))
  );
}
