// Labels in an SVG as outlines, which need no font.
import type { Glyph } from "@cantoo/fontkit";
import { flatten } from "../../art/flatten.ts";
import { PathBuilder } from "../../art/path.ts";
import { roundTo, turnsOf } from "../../core/math.ts";
import { escapeMarkup } from "../../core/words.ts";
import type { Label } from "../../draw/scene.ts";
import type { Define } from "../../draw/svg.ts";
import type { Point } from "../../grid/grid.ts";
import { simplify } from "../../grid/polyline.ts";
import { plainLine, settingOf, settingOnArc, type Typesetter } from "./typesetter.ts";

/** Units to the em. Most fonts have half as many, so the points midway between theirs are whole. */
const EM = 2000;
/** How far the line that a halo follows may stray from its letter. */
const HALO_TOLERANCE = EM / 100;

/** A glyph's path data. */
interface Outlines {
  letter: string;
  /** A few straight lines, which look the same under a wide stroke and take half as long to draw. */
  halo: string;
}

/**
 * Writes the labels of one SVG. Each glyph is defined once, since a numbered grid repeats ten digits
 * thousands of times. Unpainted text on top can be read and found.
 */
export function labelWriter(typesetter: Typesetter): (label: Label, define: Define) => string {
  const idByOutline = new Map<string, string>();

  return (label, define) => {
    const { text, y, fill, halo, arc } = label;
    const { start, size, length, letters } = layOut(label, typesetter);
    const uses = (part: keyof Outlines): string =>
      letters.map(({ outlines: { [part]: d }, place }) => {
        if (!idByOutline.has(d)) {
          idByOutline.set(d, `g${idByOutline.size}`);
          define(`<path id="${idByOutline.get(d)}" d="${d}"/>`);
        }
        return `<use xlink:href="#${idByOutline.get(d)}" ${place}/>`;
      }).join("");
    const place = `translate(${roundTo(start, 1e4)} ${roundTo(y, 1e4)})`;
    const turned = arc ? ` text-anchor="middle" transform="${rotation(arc.heading)}"` : "";
    return [
      // resvg drops what one transform shrinks 4,096 times or more, so two share the work.
      `<g transform="${place} scale(${roundTo(size, 1e6)})" fill="${escapeMarkup(fill)}">`,
      `<g transform="scale(${1 / EM})">`,
      halo && `<g fill="none" stroke="${escapeMarkup(halo.color)}" ` +
        `stroke-width="${inUnits(halo.width / size)}">${uses("halo")}</g>`,
      uses("letter"),
      `<text font-size="${EM}" textLength="${inUnits(length)}" fill-opacity="0"${turned}>`,
      `${escapeMarkup(plainLine(text))}</text></g></g>`,
    ].join("");
  };
}

interface LineLayout {
  /** Across the scene: where the letters' positions are measured from. */
  start: number;
  size: number;
  /** In ems. */
  length: number;
  /** `place` is the attributes that put a letter there. Spaces are left out. */
  letters: { outlines: Outlines; place: string }[];
}

function layOut(label: Label, typesetter: Typesetter): LineLayout {
  const { text, arc } = label, line = typesetter.setLabel(label);
  const curved = arc && settingOnArc(label, arc, line);
  const { start, size } = curved ? { start: label.x, ...curved } : settingOf(label, line);
  const onArc = ({ at: [x, y], heading }: { at: Point; heading: Point }): string => {
    const offset = [x - label.x, y - label.y].map((length) => inUnits(length / size));
    return `transform="translate(${offset.join(" ")})${rotation(heading)}"`;
  };
  const letters = line.runs.flatMap(({ typeface, glyphs }, run) =>
    glyphs.map(({ glyph, x, y }, index) => ({
      outlines: outlinesOf(glyph, EM / typeface.font.unitsPerEm),
      place: curved
        ? onArc(curved.places[run][index])
        : `x="${inUnits(x)}"${y === 0 ? "" : ` y="${inUnits(-y)}"`}`,
    }))
  ).filter(({ outlines }) => outlines.letter !== "");
  return { start, size, length: line.width + (arc?.spacing ?? 0) * text.length, letters };
}

const outlinesByGlyph = new WeakMap<Glyph, Outlines>();

function outlinesOf(glyph: Glyph, scale: number): Outlines {
  if (!outlinesByGlyph.has(glyph)) {
    const letter = pathDataOf(glyph, scale), halo = new PathBuilder(1);
    for (const { points } of flatten(letter, HALO_TOLERANCE / 4)) {
      halo.polyline(simplify([...points, points[0]], HALO_TOLERANCE).slice(0, -1)).close();
    }
    outlinesByGlyph.set(glyph, { letter, halo: halo.toString() });
  }
  return outlinesByGlyph.get(glyph)!;
}

function pathDataOf(glyph: Glyph, scale: number): string {
  const builder = new PathBuilder(1);
  for (const { command, args } of glyph.path.scale(scale, -scale).commands) {
    const [x1, y1, x2, y2, x3, y3] = args;
    if (command === "moveTo") builder.moveTo(x1, y1);
    else if (command === "lineTo") builder.lineTo(x1, y1);
    else if (command === "quadraticCurveTo") builder.quadTo(x1, y1, x2, y2);
    else if (command === "bezierCurveTo") builder.curveTo(x1, y1, x2, y2, x3, y3);
    else builder.close();
  }
  return builder.toString();
}

function inUnits(ems: number): number {
  return Math.round(ems * EM);
}

function rotation(heading: Point): string {
  return `rotate(${roundTo(360 * turnsOf(...heading), 10)})`;
}
