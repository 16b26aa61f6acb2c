// Measures how well a maze shows a picture, from its drawing and the original's pixels. It shares
// no code with the engine, and knows nothing of the grid of darkness in the recipe.
import { Resvg } from "@resvg/resvg-js";
import { mapAlone } from "../../src/draw/scene.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { drawSpaghetti } from "../../src/puzzles/draw-spaghetti.ts";
import { wallBinsOf } from "./spaghetti.ts";

/** Pixels to a passage's width, at which the two pictures are compared. */
const SCALE = 3;
/** An edge is strong if it has this share of the steepness of the steepest hundredth. */
const STRONG = 0.3;

/** The mean lightness under each pixel of the maze, with the bitmap's middle cropped to fit. */
function greysOf({ width, height, rgba }, map) {
  const columns = map.width * SCALE, rows = map.height * SCALE;
  const step = Math.min(width / columns, height / rows), taps = Math.ceil(step) + 1;
  const left = (width - step * columns) / 2, top = (height - step * rows) / 2;
  const values = new Float64Array(columns * rows).map((_, pixel) => {
    let sum = 0;
    for (let tap = 0; tap < taps * taps; tap++) {
      const x = left + step * (pixel % columns + (tap % taps + 0.5) / taps);
      const y = top + step * (Math.floor(pixel / columns) + (Math.floor(tap / taps) + 0.5) / taps);
      const at = 4 * (Math.floor(y) * width + Math.floor(x));
      const grey = 0.299 * rgba[at] + 0.587 * rgba[at + 1] + 0.114 * rgba[at + 2];
      sum += 255 + (grey - 255) * rgba[at + 3] / 255;
    }
    return sum / taps ** 2;
  });
  return { columns, rows, values };
}

/** A true Gaussian, whose deviation is in passage widths. */
function gaussian({ columns, rows, values }, sigma) {
  const reach = Math.ceil(3 * sigma * SCALE);
  const weights = Array.from(
    { length: reach + 1 },
    (_, n) => Math.exp(-((n / sigma / SCALE) ** 2) / 2),
  );
  const pass = (source, stride, length) =>
    source.map((_, pixel) => {
      const place = Math.floor(pixel / stride) % length;
      let sum = 0, total = 0;
      for (let n = Math.max(-reach, -place); n <= Math.min(reach, length - 1 - place); n++) {
        sum += weights[Math.abs(n)] * source[pixel + n * stride];
        total += weights[Math.abs(n)];
      }
      return sum / total;
    });
  return pass(pass(values, 1, columns), columns, rows);
}

function pearson(a, b) {
  const centred = (values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (u, v) => u.reduce((sum, value, index) => sum + value * v[index], 0);
  const [u, v] = [centred(a), centred(b)];
  return dot(u, v) / Math.sqrt(dot(u, u) * dot(v, v));
}

/** Of the whole drawn maze with the picture, both blurred by 1.5 passage widths. */
export function correlationOf(map, bitmap, theme = "ink") {
  const svg = toSvg(mapAlone(drawSpaghetti(map, { theme })));
  const { width, height, pixels } = new Resvg(svg, {
    fitTo: { mode: "width", value: 2 * SCALE * map.width },
    font: { loadSystemFonts: false },
  }).render();
  const drawn = greysOf({ width, height, rgba: pixels }, map);
  return pearson(gaussian(drawn, 1.5), gaussian(greysOf(bitmap, map), 1.5));
}

/** The crests of the gradient, steepest first, each with the direction across it. */
export function strongEdgesOf(map, bitmap) {
  const greys = greysOf(bitmap, map), { columns, rows } = greys, soft = gaussian(greys, 0.5);
  const slopeAt = (at) => [soft[at + 1] - soft[at - 1], soft[at + columns] - soft[at - columns]];
  const edges = [];
  for (let y = SCALE; y < rows - SCALE; y++) {
    for (let x = SCALE; x < columns - SCALE; x++) {
      const at = y * columns + x, [dx, dy] = slopeAt(at), steepness = Math.hypot(dx, dy);
      if (steepness < 1) continue;
      const across = [dx / steepness, dy / steepness];
      const step = Math.round(across[0]) + columns * Math.round(across[1]);
      if ([step, -step].some((by) => Math.hypot(...slopeAt(at + by)) > steepness)) continue;
      edges.push({ x: (x + 0.5) / SCALE, y: (y + 0.5) / SCALE, across, steepness });
    }
  }
  edges.sort((a, b) => b.steepness - a.steepness);
  return edges.filter(({ steepness }) =>
    steepness >= STRONG * edges[edges.length / 100 | 0].steepness
  );
}

/** The share of strong edges whose nearest wall is within a passage of them, and within 20°. */
export function edgeShareOf(map, edges) {
  const bins = wallBinsOf(map, 1);
  const followed = edges.filter(({ x, y, across }) => {
    let nearest, least = 1;
    bins.around(x, y, (point, distance) => {
      if (distance < least) [nearest, least] = [point, distance];
    });
    if (nearest === undefined) return false;
    const own = nearest.wall.points, index = own.indexOf(nearest);
    const [a, b] = [own[index - 1] ?? nearest, own[index + 1] ?? nearest];
    const climb = (b.x - a.x) * across[0] + (b.y - a.y) * across[1];
    return Math.abs(climb) <= Math.sin(Math.PI / 9) * Math.hypot(b.x - a.x, b.y - a.y);
  });
  return followed.length / edges.length;
}

/** The share of the solution that lies within the middle half of the picture's strong edges. */
export function subjectShareOf({ solution }, edges) {
  const middleHalf = (values) =>
    [0.25, 0.75].map((rank) => values.sort((a, b) => a - b)[rank * values.length | 0]);
  const [left, right] = middleHalf(edges.map(({ x }) => x)),
    [top, bottom] = middleHalf(edges.map(({ y }) => y));
  return solution.filter(([x, y]) => x > left && x < right && y > top && y < bottom).length /
    solution.length;
}
