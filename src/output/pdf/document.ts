import { PDFDocument, PDFName } from "@cantoo/pdf-lib";
import type { Path } from "../../art/path.ts";
import type { Size } from "../../grid/grid.ts";
import { roundTo } from "../../core/math.ts";
import type { Box } from "../../grid/box.ts";
import type { Image, Label, Scene, Shape, Stamps } from "../../draw/scene.ts";
import { type Run, settingOf, type Typesetter } from "../text/typesetter.ts";
import { fillColor, numbers, paintPath, rectangle, strokeColor } from "./operators.ts";
import { Resources } from "./resources.ts";

const POINTS_PER_MILLIMETRE = 72 / 25.4;
/** A PDF measures glyphs in thousandths of an em. */
const EM = 1000;
/** In characters. A longer path is stored once, since a maze's answer repeats its walls. */
const LONG_PATH = 4096;

/** What is on a page, in millimetres from its top left corner. */
export interface Page {
  pictures: { scene: Scene; box: Box }[];
  shapes: Shape[];
}

export interface Metadata {
  title: string;
  author?: string;
}

/** A PDF with no date and no random identifier, so the same pages give the same bytes. */
export async function writePdf(
  pages: Iterable<Page>,
  paper: Size,
  { title, author }: Metadata,
  typesetter: Typesetter,
): Promise<Uint8Array> {
  const document = await PDFDocument.create({ updateMetadata: false });
  document.setTitle(title, { showInWindowTitleBar: true });
  document.setCreator("Wayloom");
  if (author) document.setAuthor(author);
  const painter = new Painter(new Resources(document), typesetter);
  const [width, height] = [paper.width, paper.height].map((side) =>
    roundTo(side * POINTS_PER_MILLIMETRE, 100)
  );
  const fromTopLeft = [POINTS_PER_MILLIMETRE, 0, 0, -POINTS_PER_MILLIMETRE, 0, height];
  for (const page of pages) {
    const content = `${numbers(fromTopLeft, 1e6)} cm\n${await painter.page(page)}`;
    const { node } = document.addPage([width, height]);
    node.set(PDFName.of("Resources"), painter.resources.ref);
    node.set(PDFName.of("Contents"), painter.resources.stream(content));
  }
  return document.save({ objectsPerTick: Infinity });
}

class Painter {
  constructor(readonly resources: Resources, readonly typesetter: Typesetter) {}

  async page({ pictures, shapes }: Page): Promise<string> {
    const parts = [];
    for (const { scene, box } of pictures) parts.push(await this.#scene(scene, box));
    return [...parts, await this.#shapes(shapes)].join("\n");
  }

  async #scene({ bounds, frame, background, layers }: Scene, box: Box): Promise<string> {
    const scale = box.width / bounds.width;
    const matrix = [scale, 0, 0, scale, box.x - bounds.x * scale, box.y - bounds.y * scale];
    const parts = [`q ${numbers(matrix, 1e6)} cm ${rectangle(bounds)} W n`];
    if (background) parts.push(`${fillColor(background)} ${rectangle(bounds)} f`);
    // Ground that ran on under the margin would show as a hairline at the paper's smoothed edge.
    const hasMargin = layers.some(({ furniture }) => furniture);
    for (const { shapes, furniture } of layers) {
      const clip = hasMargin && !furniture ? `${rectangle(frame)} W n` : "";
      parts.push(`q ${clip}`, await this.#shapes(shapes), "Q");
    }
    return [...parts, "Q"].join("\n");
  }

  async #shapes(shapes: readonly Shape[]): Promise<string> {
    const parts = [];
    for (const shape of shapes) parts.push(await this.#shape(shape));
    return parts.join("\n");
  }

  #shape(shape: Shape): string | Promise<string> {
    switch (shape.type) {
      case "path":
        return shape.d.length < LONG_PATH ? this.#path(shape) : `${this.#form([shape])} Do`;
      case "stamps":
        return this.#stamps(shape);
      case "image":
        return this.#image(shape);
      case "label":
        return this.#label(shape);
    }
  }

  #path(path: Path): string {
    const { d, opacity = 1 } = path;
    if (d === "" || opacity === 0) return "";
    return `q ${opacity < 1 ? `${this.resources.opacity(opacity)} gs ` : ""}${paintPath(path)} Q`;
  }

  #form(art: readonly Path[]): string {
    return this.resources.form(art, () => art.map((path) => this.#path(path)).join("\n"));
  }

  #stamps({ art, at }: Stamps): string {
    const name = this.#form(art);
    let content = "";
    for (let index = 0; index < at.length; index += 2) {
      content += `q 1 0 0 1 ${numbers([at[index], at[index + 1]])} cm ${name} Do Q\n`;
    }
    return content;
  }

  #image({ box: { x, y, width, height }, bitmap }: Image): string {
    const matrix = numbers([width, 0, 0, -height, x, y + height]);
    return `q ${matrix} cm ${this.resources.image(bitmap)} Do Q`;
  }

  async #label(label: Label): Promise<string> {
    const { text, face, y, fill, halo } = label;
    const line = this.typesetter.set(text, face);
    const { start, size } = settingOf(label, line);
    let letters = "";
    for (const run of line.runs) {
      const matrix = numbers([size, 0, 0, -size, start + run.glyphs[0].x * size, y]);
      letters += `BT ${matrix} Tm ${await this.#run(run)} ET\n`;
    }
    // The halo has no text of its own, or a search would find each label twice.
    const behind = halo
      ? `q /Span <</ActualText ()>> BDC 1 Tr 1 J 1 j ${strokeColor(halo.color)} ` +
        `${numbers([halo.width])} w\n${letters}EMC Q\n`
      : "";
    return `${behind}q ${fillColor(fill)}\n${letters}Q`;
  }

  /** Shows each glyph, and then takes back whatever of its width the kerning removes. */
  async #run({ typeface, text, glyphs }: Run): Promise<string> {
    const { name, font } = await this.resources.font(typeface);
    const codes = font.encodeText(text).asString();
    const shown = glyphs.map(({ glyph, x, y }, index) => {
      // pdf-lib gives the mark for a missing character no width, so readers make it an em.
      const end = x + (glyph.id === 0 ? 1 : glyph.advanceWidth / typeface.font.unitsPerEm);
      const back = Math.round((end - (glyphs[index + 1]?.x ?? end)) * EM);
      const item = `<${codes.slice(4 * index, 4 * index + 4)}>${back || ""}`;
      return y === 0 ? item : `] TJ ${numbers([y])} Ts [${item}] TJ 0 Ts [`;
    });
    return `${name} 1 Tf [${shown.join("")}] TJ`;
  }
}
