// The mark and the lettering of each kind of place.
import { mix } from "../../art/color.ts";
import { type Path, PathBuilder } from "../../art/path.ts";
import { clamp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { label, type Labeller, shorten } from "../../draw/labels.ts";
import type { Label } from "../../draw/scene.ts";
import { type Box, grow } from "../../grid/box.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import type { Glyph } from "../draw/glyphs.ts";
import { type Mark, paintMarks, paintsFor } from "../draw/marks.ts";
import { grainOf } from "../world/mesh.ts";
import { capital, cave, port, ruin, town, village, watchtower } from "./glyphs.ts";
import { isKnownKind, type KnownKind, type Place } from "./kinds.ts";

interface Style {
  /** From the back to the front. */
  glyphs: (random: Random) => Glyph[];
  /** These are in the units of `markScale`. */
  width: number;
  letterSize: number;
  face: Label["face"];
  /** Of living rock, and not of whitewashed walls. */
  isCrag?: boolean;
}

/** In the order in which their names choose a side. */
const STYLES: Record<KnownKind, Style> = {
  capital: { glyphs: capital, width: 2.6, letterSize: 1.45, face: "bold" },
  port: { glyphs: port, width: 2.2, letterSize: 1.15, face: "bold" },
  town: { glyphs: town, width: 2.2, letterSize: 1.15, face: "bold" },
  village: { glyphs: village, width: 1.6, letterSize: 1, face: "regular" },
  tower: { glyphs: watchtower, width: 1.9, letterSize: 0.95, face: "italic" },
  ruin: { glyphs: ruin, width: 1.8, letterSize: 0.95, face: "italic" },
  cave: { glyphs: cave, width: 1.8, letterSize: 0.95, face: "italic", isCrag: true },
};
const PIN_LETTER_SIZE = 1.35, PLAIN_LETTER_SIZE = 0.95;
/** A name that finds no room is tried smaller before it is left out. */
const SHRINKINGS = [1, 0.82, 0.66];
/** Around a mark, in the order that map-makers prefer: -1, 0 or 1, across and down. */
const SIDES = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
const ANCHORS = ["end", "middle", "start"] as const;

interface PlaceSymbol extends Pick<Style, "letterSize" | "face"> {
  name: string;
  paths: Path[];
  box: Box;
}

/** Marks each place, and has `labeller` name it. */
export function drawPlaces(
  places: readonly Place[],
  canvas: MapCanvas,
  labeller: Labeller,
): Path[] {
  // In a town, every name hides some houses.
  const scale = (canvas.isTown ? 0.78 : 1) * markScale(canvas, places.length);
  const symbols = places.map((place) => {
    const { kind = "town", secret } = place;
    const isPictured = canvas.isOverland && !secret && isKnownKind(kind);
    return isPictured ? pictureOf(canvas, place, STYLES[kind], scale) : pinOf(canvas, place, scale);
  });
  for (const { box } of symbols) labeller.reserve(box);
  const named = canvas.theme.labels ? symbols.toSorted((a, b) => b.letterSize - a.letterSize) : [];
  for (const symbol of named) {
    const size = symbol.letterSize * scale;
    SHRINKINGS.some((fraction) => labeller.set(namesAround(canvas, symbol, fraction * size)));
  }
  return symbols.toSorted((a, b) => a.box.y - b.box.y).flatMap(({ paths }) => paths);
}

/**
 * One cell on a map of the usual size. Among many places, each must be smaller. So it must in wide
 * country, where a town would otherwise dwarf the peaks, and its name those of the realms.
 */
function markScale({ map, unit, detailScale, isOverland }: MapCanvas, count: number): number {
  const crowding = 14 * unit * Math.sqrt(count / (map.width * map.height));
  const breadth = isOverland ? Math.min(grainOf(map), 2.5) : 1;
  return unit / clamp(crowding, Math.sqrt(Math.max(breadth, 1 / detailScale)), 2.2);
}

function pictureOf(canvas: MapCanvas, place: Place, style: Style, scale: number): PlaceSymbol {
  const { name, at } = place, width = style.width * Math.max(scale, Math.min(0.4, 1.7 * scale));
  const x = at[0] + 0.5, y = at[1] + 0.5;
  const { paper, ink, tint } = canvas.theme, { isCrag } = style;
  const paints = paintsFor(
    canvas,
    isCrag ? "rock" : "town",
    isCrag ? mix(paper, ink, 0.55 * tint) : paper,
    1.1 * width / style.width,
  );
  // The one solid paint, for doors and the mouths of caves.
  const withDoors = { ...paints, snow: { fill: ink } };
  const glyphs = style.glyphs(new Random(String(at), "place"));
  const marks = glyphs.map((glyph, level): Mark => ({
    glyph,
    x,
    y,
    width,
    paints: withDoors,
    level,
  }));
  const points = glyphs.flat().flatMap((stroke) => stroke.points);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const values = points.filter((_, index) => index % 2 === axis).map((value) => value * width);
    return [Math.min(...values), Math.max(...values)];
  });
  const box = { x: x + left, y: y + top, width: right - left, height: bottom - top };
  const paths = paintMarks(marks, () => new PathBuilder());
  return { ...style, name, paths, box: grow(box, 0.04 * width) };
}

/** A ringed dot; a diamond for a kind of the author's own; a cross for a secret place. */
function pinOf({ theme: { paper, ink } }: MapCanvas, place: Place, scale: number): PlaceSymbol {
  const { name, at, kind, secret } = place, isPlain = kind !== undefined && !isKnownKind(kind);
  const radius = Math.max(0.44 * scale, Math.min(0.25, scale)), arm = 0.42 * radius;
  const x = at[0] + 0.5, y = at[1] + 0.5;
  const shape = (size: number): PathBuilder =>
    isPlain
      ? new PathBuilder().polyline([[x - size, y], [x, y - size], [x + size, y], [x, y + size]])
        .close()
      : new PathBuilder().circle(x, y, size);
  const line = { stroke: ink, strokeWidth: radius / 4 };
  const rim = shape(isPlain ? 1.15 * radius : radius).painted({ fill: paper, ...line });
  const middle = secret
    ? new PathBuilder().polyline([[x - arm, y - arm], [x + arm, y + arm]])
      .polyline([[x - arm, y + arm], [x + arm, y - arm]]).painted(line)
    : shape(arm).painted({ fill: ink });
  const { letterSize, face } = isKnownKind(kind)
    ? STYLES[kind]
    : { letterSize: isPlain ? PLAIN_LETTER_SIZE : PIN_LETTER_SIZE, face: "bold" as const };
  const box = grow({ x, y, width: 0, height: 0 }, 1.2 * radius);
  return { name, paths: [...rim, ...middle], box, letterSize, face: secret ? "italic" : face };
}

function namesAround(
  { theme }: MapCanvas,
  { name, box, face }: PlaceSymbol,
  size: number,
): Label[] {
  const gap = 0.14 * size, halo = { color: theme.paper, width: 0.24 * size };
  const baselines = [
    box.y - 0.25 * size - gap,
    box.y + 0.6 * box.height + 0.28 * size,
    box.y + box.height + 0.8 * size + gap,
  ];
  return SIDES.map(([across, down]) => {
    // Above or below a mark, a name may begin over it, which also suits the map's very edge.
    const x = box.x + box.width / 2 + (down === 0 ? across * (box.width / 2 + gap) : 0);
    const setting = { size, anchor: ANCHORS[across + 1], face, fill: theme.ink, halo };
    return label(shorten(name), x, baselines[down + 1], setting);
  });
}
