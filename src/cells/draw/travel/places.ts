import { type Path, PathBuilder } from "../../../art/path.ts";
import type { Place } from "../../cell-map.ts";
import { clamp } from "../../../core/math.ts";
import { Random } from "../../../core/random.ts";
import { type Box, grow } from "../../../grid/box.ts";
import type { Label, Layer } from "../../../draw/scene.ts";
import { label, shorten } from "../../../draw/text.ts";
import { type Mark, paintMarks, paintsFor } from "../marks.ts";
import { town } from "../glyphs.ts";
import type { MapCanvas } from "../canvas.ts";
import type { Labeller } from "../labeller.ts";

/** A name that finds no room is tried smaller before it is left out. */
const LETTER_SIZES = [1.35, 1.1, 0.9];
/** Around a mark, in the order that map-makers prefer: -1, 0 or 1, across and down. */
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
const ANCHORS = ["end", "middle", "start"] as const;

interface Marked {
  paths: Path[];
  box: Box;
}

/** Marks each place, and has `labeller` name it. */
export function placeLayer(canvas: MapCanvas, labeller: Labeller): Layer {
  const { map: { places, width, height }, theme, unit } = canvas;
  // Among many places, each must be smaller.
  const crowding = 14 * unit * Math.sqrt(places.length / (width * height));
  const scale = unit / clamp(crowding, 1 / Math.sqrt(canvas.detailScale), 2.2);
  const mark = canvas.isOverland ? townAt : pinAt;
  const marked = places.map((place) => (place.secret ? pinAt : mark)(canvas, place, scale));
  for (const { box } of marked) labeller.reserve(box);
  (theme.labels ? places : []).forEach((place, index) => {
    const { box } = marked[index];
    LETTER_SIZES.some((size) => labeller.set(namesAround(canvas, place, box, size * scale)));
  });
  return { name: "places", shapes: marked.flatMap(({ paths }) => paths) };
}

function townAt(canvas: MapCanvas, { name, at }: Place, scale: number): Marked {
  const width = Math.max(2.3 * scale, Math.min(1, 4 * scale));
  const x = at[0] + 0.5, y = at[1] + 0.5;
  const paints = paintsFor(canvas, "town", canvas.theme.paper, width / 2);
  const marks = town(new Random(name, "town"))
    .map((glyph, level): Mark => ({ glyph, x, y, width, paints, level }));
  const box = grow({ x, y: y - 0.27 * width, width: 0, height: 0 }, 0.56 * width);
  return { paths: paintMarks(marks, () => new PathBuilder()), box };
}

/** A ringed dot, or for a secret place a cross. */
function pinAt({ theme: { paper, ink } }: MapCanvas, { at, secret }: Place, scale: number): Marked {
  const radius = Math.max(0.44 * scale, Math.min(0.25, scale)), arm = 0.42 * radius;
  const x = at[0] + 0.5, y = at[1] + 0.5;
  const line = { stroke: ink, strokeWidth: radius / 4 };
  const ring = new PathBuilder().circle(x, y, radius).painted({ fill: paper, ...line });
  const middle = secret
    ? new PathBuilder().polyline([[x - arm, y - arm], [x + arm, y + arm]])
      .polyline([[x - arm, y + arm], [x + arm, y - arm]]).painted(line)
    : new PathBuilder().circle(x, y, arm).painted({ fill: ink });
  return { paths: [...ring, ...middle], box: grow({ x, y, width: 0, height: 0 }, 1.2 * radius) };
}

function namesAround({ theme }: MapCanvas, place: Place, box: Box, size: number): Label[] {
  const face = place.secret ? "italic" : "bold", gap = 0.14 * size;
  const halo = { color: theme.paper, width: 0.24 * size };
  const baselines = [
    box.y - 0.25 * size - gap,
    box.y + 0.6 * box.height + 0.28 * size,
    box.y + box.height + 0.8 * size + gap,
  ];
  return SIDES.map(([across, down]) => {
    // Above or below a mark, a name may begin over it, which also suits the map's very edge.
    const x = box.x + box.width / 2 + (down === 0 ? across * (box.width / 2 + gap) : 0);
    const setting = { size, anchor: ANCHORS[across + 1], face, fill: theme.ink, halo } as const;
    return label(shorten(place.name), x, baselines[down + 1], setting);
  });
}
