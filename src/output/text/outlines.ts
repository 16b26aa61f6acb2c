import { escapeMarkup } from "../../core/escape.ts";
import { roundTo } from "../../core/math.ts";
import type { Label } from "../../draw/scene.ts";
import { type Line, plainLine, settingOf, type Typesetter } from "./typesetter.ts";

/** Glyphs are drawn this many units to the em, where whole numbers are fine enough. */
const EM = 1000;

/**
 * Writes the labels of one SVG as outlines, which need no font. Each glyph is defined once, since a
 * numbered grid repeats ten digits thousands of times. Unpainted text on top can be read and found.
 */
export function labelWriter(typesetter: Typesetter): (label: Label) => string {
  const idByGlyph = new Map<string, string>();

  function lettersOf({ runs }: Line): { definitions: string; uses: string } {
    let definitions = "", uses = "";
    for (const { typeface, glyphs } of runs) {
      const scale = EM / typeface.font.unitsPerEm;
      for (const { glyph, x, y } of glyphs) {
        if (glyph.path.commands.length === 0) continue;
        const key = `${typeface.id} ${glyph.id}`;
        if (!idByGlyph.has(key)) {
          idByGlyph.set(key, `glyph${idByGlyph.size}`);
          const d = glyph.path.scale(scale, -scale).toSVG();
          definitions += `<path id="${idByGlyph.get(key)}" d="${d}"/>`;
        }
        const lift = y === 0 ? "" : ` y="${Math.round(-y * EM)}"`;
        uses += `<use xlink:href="#${idByGlyph.get(key)}" x="${Math.round(x * EM)}"${lift}/>`;
      }
    }
    return { definitions, uses };
  }

  return (label) => {
    const { text, face, y, fill, halo } = label;
    const line = typesetter.set(text, face);
    const { start, size } = settingOf(label, line);
    const { definitions, uses } = lettersOf(line);
    const place = `translate(${roundTo(start, 1e4)} ${roundTo(y, 1e4)})`;
    return [
      definitions && `<defs>${definitions}</defs>`,
      // resvg drops what one transform shrinks 4,096 times or more, so two share the work.
      `<g transform="${place} scale(${roundTo(size, 1e6)})" fill="${escapeMarkup(fill)}">`,
      `<g transform="scale(${1 / EM})">`,
      halo && `<g fill="none" stroke="${escapeMarkup(halo.color)}" ` +
        `stroke-width="${Math.round(halo.width / size * EM)}">${uses}</g>`,
      uses,
      `<text font-size="${EM}" textLength="${Math.round(line.width * EM)}" fill-opacity="0">`,
      `${escapeMarkup(plainLine(text))}</text></g></g>`,
    ].join("");
  };
}
