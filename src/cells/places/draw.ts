// The mark and the lettering of each kind of place.
import { mix } from "../../art/color.ts";
import { type Path, PathBuilder } from "../../art/path.ts";
import { groupBy } from "../../core/group.ts";
import { clamp, lerp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { label, shorten } from "../../draw/labels.ts";
import type { Label } from "../../draw/scene.ts";
import { type Box, grow } from "../../grid/box.ts";
import { contains, middleOf } from "../../grid/grid.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import type { Glyph } from "../draw/glyphs.ts";
import { type Mark, paintMarks, paintsFor } from "../draw/marks.ts";
import type { DrawingTools } from "../features/feature.ts";
import { LETTER_RADIUS } from "../world/label-search.ts";
import { grainOf } from "../world/mesh.ts";
import { capital, cave, port, ruin, town, village, watchtower } from "./glyphs.ts";
import { isKnownKind, type KnownKind, type Place } from "./kinds.ts";

interface PlaceStyle {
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
const STYLES: Record<KnownKind, PlaceStyle> = {
  capital: { glyphs: capital, width: 2.6, letterSize: 1.45, face: "bold" },
  port: { glyphs: port, width: 2.2, letterSize: 1.15, face: "bold" },
  town: { glyphs: town, width: 2.2, letterSize: 1.15, face: "bold" },
  village: { glyphs: village, width: 1.6, letterSize: 1, face: "regular" },
  tower: { glyphs: watchtower, width: 1.9, letterSize: 0.95, face: "italic" },
  ruin: { glyphs: ruin, width: 1.8, letterSize: 0.95, face: "italic" },
  cave: { glyphs: cave, width: 1.8, letterSize: 0.95, face: "italic", isCrag: true },
};
const PIN_LETTER_SIZE = 1.35, PLAIN_LETTER_SIZE = 0.95;
/** A name is made this much smaller to keep off a line, and then smaller still to find any room. */
const CLEAR_SHRINKINGS = [1, 0.86], SHRINKINGS = [1, 0.82, 0.66];
/**
 * Where a name may lie round its mark, in the order that map-makers prefer. Across, -1 ends at the
 * mark, 0 is centred on it and 1 starts at it. Down, -1 is above it and 1 below it.
 */
const SIDES = [
  ...[[1, 0], [-1, 0], [0, 1], [0, -1], [1, -0.5], [1, 0.5], [-1, -0.5], [-1, 0.5]],
  ...[[1, -1], [1, 1], [-1, -1], [-1, 1], [0.5, 1], [-0.5, 1], [0.5, -1], [-0.5, -1]],
];
const ANCHORS = ["start", "middle", "end"] as const;

interface PlaceSymbol extends Pick<PlaceStyle, "letterSize" | "face"> {
  name: string;
  paths: Path[];
  box: Box;
}

/** Marks each place, and has the labeller name it. */
export function drawPlaces(places: readonly Place[], tools: DrawingTools): Path[] {
  const { canvas, labeller } = tools;
  // In a town, every name hides some houses.
  const scale = (canvas.isTown ? 0.78 : 1) * markScale(canvas, places.length);
  const symbols = places.map((place) => {
    const { kind = "town", secret } = place;
    const isPictured = canvas.isOverland && !secret && isKnownKind(kind);
    return isPictured ? pictureOf(canvas, place, STYLES[kind], scale) : pinOf(canvas, place, scale);
  });
  for (const { box } of symbols) labeller.reserve(box);
  const named = canvas.theme.labels ? symbols.toSorted((a, b) => b.letterSize - a.letterSize) : [];
  for (const symbol of named) setName(symbol, symbol.letterSize * scale, tools);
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

function pictureOf(canvas: MapCanvas, place: Place, style: PlaceStyle, scale: number): PlaceSymbol {
  const { name, at } = place, width = style.width * Math.max(scale, Math.min(0.4, 1.7 * scale));
  const [x, y] = middleOf(at);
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
  let left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
  for (const { points } of glyphs.flat()) {
    for (let at = 0; at < points.length; at += 2) {
      left = Math.min(left, x + width * points[at]);
      right = Math.max(right, x + width * points[at]);
      top = Math.min(top, y + width * points[at + 1]);
      bottom = Math.max(bottom, y + width * points[at + 1]);
    }
  }
  const box = { x: left, y: top, width: right - left, height: bottom - top };
  const paths = paintMarks(marks, () => new PathBuilder());
  return { ...style, name, paths, box: grow(box, 0.04 * width) };
}

/** A ringed dot; a diamond for a kind of the author's own; a cross for a secret place. */
function pinOf({ theme: { paper, ink } }: MapCanvas, place: Place, scale: number): PlaceSymbol {
  const { name, at, kind, secret } = place, isPlain = kind !== undefined && !isKnownKind(kind);
  const radius = Math.max(0.44 * scale, Math.min(0.25, scale)), arm = 0.42 * radius;
  const [x, y] = middleOf(at);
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

/** Where it crosses no line if it can be, and otherwise where it crosses least. */
function setName(symbol: PlaceSymbol, size: number, tools: DrawingTools): void {
  const { canvas, labeller } = tools;
  const choicesAt = (shrinking: number): Map<number, Label[]> =>
    groupBy(namesAround(canvas, symbol, shrinking * size), (name) => crossingsOf(name, tools));
  if (CLEAR_SHRINKINGS.some((shrinking) => labeller.set(choicesAt(shrinking).get(0) ?? []))) return;
  SHRINKINGS.some((shrinking) =>
    [...choicesAt(shrinking)].sort(([a], [b]) => a - b).some(([, names]) => labeller.set(names))
  );
}

/** How many of some points along a name lie on a line. */
function crossingsOf({ x, y, size, room, anchor }: Label, { canvas, lines }: DrawingTools): number {
  const left = x - room! * ANCHORS.indexOf(anchor) / 2, middle = y - 0.3 * size;
  let count = 0;
  for (let along = left + 0.3 * size; along < left + room!; along += size / 2) {
    if (!contains(canvas.frame, [along, middle])) continue;
    if (lines().at(along, middle) < LETTER_RADIUS * size) count++;
  }
  return count;
}

function namesAround(
  { theme }: MapCanvas,
  { name, box, face }: PlaceSymbol,
  size: number,
): Label[] {
  const gap = 0.14 * size, halo = { color: theme.paper, width: 0.24 * size };
  const plain = label(shorten(name), 0, 0, { size, face, fill: theme.ink, halo });
  const above = box.y - 0.25 * size - gap, below = box.y + box.height + 0.8 * size + gap;
  const level = box.y + 0.6 * box.height + 0.28 * size;
  return SIDES.map(([across, down]): Label => {
    // Above or below a mark, a name may begin over it, which also suits the map's very edge.
    const isBeside = Math.abs(down) < 1, anchor = ANCHORS[1 - Math.trunc(across)];
    const shift = isBeside ? across * (box.width / 2 + gap) : across % 1 * plain.room! / 2;
    const y = lerp(level, down < 0 ? above : below, Math.abs(down));
    return { ...plain, x: box.x + box.width / 2 + shift, y, anchor };
  });
}
