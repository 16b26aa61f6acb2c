// Writes pages of scenes and shapes as a PDF, with each font, picture and repeated drawing stored once.
import { createHash } from "node:crypto";
import * as fontkit from "@cantoo/fontkit";
import {
  type PDFDict,
  PDFDocument,
  type PDFFont,
  PDFHexString,
  PDFName,
  type PDFRef,
  PrintScaling,
} from "@cantoo/pdf-lib";
import { strToU8, zlibSync } from "fflate";
import type { Bitmap } from "../../art/bitmap.ts";
import type { Path } from "../../art/path.ts";
import { roundTo } from "../../core/math.ts";
import type { Arc, Image, Label, Scene, Shape, Stamps } from "../../draw/scene.ts";
import { INCH } from "../../formats/paper.ts";
import type { Box } from "../../grid/box.ts";
import type { Size } from "../../grid/grid.ts";
import { FEATURES, type Typeface } from "../text/fonts.ts";
import {
  settingOf,
  settingOnArc,
  type TextLine,
  type TextRun,
  type Typesetter,
} from "../text/typesetter.ts";
import { fillColor, numbers, paintPath, rectangle, strokeColor } from "./operators.ts";

const POINTS_PER_MILLIMETRE = 72 / INCH;
/** A PDF measures glyphs in thousandths of an em. */
const EM = 1000;
/** In characters. A longer path is stored once, since a maze's answer repeats its walls. */
const LONG_PATH = 4096;

/** A scene, and the box on the page that its bounds fill. */
export interface PlacedScene {
  scene: Scene;
  box: Box;
  /** Shows only this part of the page. All windows on a scene share one copy of it. */
  window?: Box;
}

/** What is on a page, in millimetres from its top left corner. */
export interface PdfPage {
  pictures: PlacedScene[];
  shapes: Shape[];
}

/** A PDF with no date and no random identifier, so the same pages give the same bytes. */
export async function writePdf(
  pages: Iterable<PdfPage>,
  paper: Size,
  { title, author, isToScale }: { title: string; author?: string; isToScale?: boolean },
  typesetter: Typesetter,
): Promise<Uint8Array> {
  const document = await PDFDocument.create({ updateMetadata: false });
  document.setTitle(title, { showInWindowTitleBar: true });
  document.setCreator("Wayloom");
  if (author) document.setAuthor(author);
  // Asks the print dialog not to shrink the pages to fit.
  if (isToScale) document.catalog.getOrCreateViewerPreferences().setPrintScaling(PrintScaling.None);
  const writer = new ContentWriter(new Resources(document), typesetter);
  const [width, height] = [paper.width, paper.height].map((side) =>
    roundTo(side * POINTS_PER_MILLIMETRE, 100)
  );
  const fromTopLeft = [POINTS_PER_MILLIMETRE, 0, 0, -POINTS_PER_MILLIMETRE, 0, height];
  for (const page of pages) {
    const content = `${numbers(fromTopLeft, 1e6)} cm\n${await writer.page(page)}`;
    const { node } = document.addPage([width, height]);
    node.set(PDFName.of("Resources"), writer.resources.ref);
    node.set(PDFName.of("Contents"), writer.resources.stream(content));
  }
  return document.save({ objectsPerTick: Infinity });
}

class ContentWriter {
  readonly #formByScene = new Map<Scene, string>();

  constructor(readonly resources: Resources, readonly typesetter: Typesetter) {}

  async page({ pictures, shapes }: PdfPage): Promise<string> {
    const parts = [];
    for (const { scene, box, window } of pictures) {
      const { bounds } = scene, scale = box.width / bounds.width;
      const matrix = [scale, 0, 0, scale, box.x - bounds.x * scale, box.y - bounds.y * scale];
      const clip = window ? `${rectangle(window)} W n ` : "";
      const content = window ? `${await this.#sceneForm(scene)} Do` : await this.#scene(scene);
      parts.push(`q ${clip}${numbers(matrix, 1e6)} cm ${content}\nQ`);
    }
    return [...parts, await this.#shapes(shapes)].join("\n");
  }

  async #sceneForm(scene: Scene): Promise<string> {
    if (!this.#formByScene.has(scene)) {
      const content = await this.#scene(scene);
      this.#formByScene.set(scene, this.resources.form(content, () => content));
    }
    return this.#formByScene.get(scene)!;
  }

  async #scene({ bounds, frame, background, layers }: Scene): Promise<string> {
    const parts = [`${rectangle(bounds)} W n`];
    if (background) parts.push(`${fillColor(background)} ${rectangle(bounds)} f`);
    // Ground that ran on under the margin would show as a hairline at the paper's smoothed edge.
    const hasMargin = layers.some(({ furniture }) => furniture);
    for (const { shapes, furniture } of layers) {
      const clip = hasMargin && !furniture ? `${rectangle(frame)} W n` : "";
      parts.push(`q ${clip}`, await this.#shapes(shapes), "Q");
    }
    return parts.join("\n");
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
    const { fill, halo, arc } = label;
    const line = this.typesetter.setLabel(label);
    const letters = await (arc ? this.#curved(label, arc, line) : this.#straight(label, line));
    // The halo has no text of its own, or a search would find each label twice.
    const behind = halo
      ? `q /Span <</ActualText ()>> BDC 1 Tr 1 J 1 j ${strokeColor(halo.color)} ` +
        `${numbers([halo.width])} w\n${letters}EMC Q\n`
      : "";
    // A reader could not tell that letters which are turned and spaced apart make words.
    const text = arc
      ? `/Span <</ActualText ${PDFHexString.fromText(label.text)}>> BDC\n${letters}EMC `
      : letters;
    return `${behind}q ${fillColor(fill)}\n${text}Q`;
  }

  async #straight(label: Label, line: TextLine): Promise<string> {
    const { start, size } = settingOf(label, line);
    let letters = "";
    for (const run of line.runs) {
      const matrix = numbers([size, 0, 0, -size, start + run.glyphs[0].x * size, label.y]);
      letters += `BT ${matrix} Tm ${await this.#run(run)} ET\n`;
    }
    return letters;
  }

  async #curved(label: Label, arc: Arc, line: TextLine): Promise<string> {
    const { size, places } = settingOnArc(label, arc, line);
    let letters = "";
    for (const [run, { typeface, text }] of line.runs.entries()) {
      const { name, font } = await this.resources.font(typeface);
      const codes = font.encodeText(text).asString();
      const shown = places[run].map(({ at, heading: [dx, dy] }, index) => {
        const matrix = numbers([size * dx, size * dy, size * dy, -size * dx, ...at]);
        return `${matrix} Tm <${codes.slice(4 * index, 4 * index + 4)}> Tj`;
      });
      letters += `BT ${name} 1 Tf ${shown.join(" ")} ET\n`;
    }
    return letters;
  }

  /** Shows each glyph, and then takes back whatever of its width the kerning removes. */
  async #run({ typeface, text, glyphs }: TextRun): Promise<string> {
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

type Category = "Font" | "XObject" | "ExtGState";
type Entries = Record<string, string | number | number[] | PDFRef | undefined>;

/** A form must state its bounds, and ours are not known, so these hold any map. */
const FORM_BOUNDS = [-32767, -32767, 32767, 32767];

/** The fonts, pictures, forms and opacities of a document. Each is stored once, under a name. */
class Resources {
  /** One dictionary serves every page. */
  readonly ref: PDFRef;
  readonly #dictionary: PDFDict;
  readonly #nameByKey = new Map<string, string>();
  readonly #fontById = new Map<string, PDFFont>();

  constructor(readonly document: PDFDocument) {
    document.registerFontkit(fontkit as Parameters<PDFDocument["registerFontkit"]>[0]);
    this.#dictionary = document.context.obj({ Font: {}, XObject: {}, ExtGState: {} });
    this.ref = document.context.register(this.#dictionary);
  }

  /** Embeds only the glyphs that `font.encodeText` is asked for. */
  async font(typeface: Typeface): Promise<{ name: string; font: PDFFont }> {
    const font = this.#fontById.get(typeface.id) ?? await this.document.embedFont(typeface.bytes, {
      subset: true,
      customName: subsetName(typeface),
      features: { ...FEATURES },
    });
    this.#fontById.set(typeface.id, font);
    return { name: this.#name("Font", typeface.id, () => font.ref), font };
  }

  opacity(opacity: number): string {
    const { context } = this.document;
    const make = (): PDFRef => context.register(context.obj({ ca: opacity, CA: opacity }));
    return this.#name("ExtGState", `opacity ${opacity}`, make);
  }

  /** A drawing that pages can place. `paint` is called only the first time that `art` is seen. */
  form(art: readonly Path[] | string, paint: () => string): string {
    const form = { Type: "XObject", Subtype: "Form", BBox: FORM_BOUNDS, Resources: this.ref };
    const key = createHash("sha256").update(JSON.stringify(art)).digest("hex");
    return this.#name("XObject", key, () => this.stream(paint(), form));
  }

  image({ width, height, rgba }: Bitmap): string {
    const image = { Type: "XObject", Subtype: "Image", Width: width, Height: height };
    const plane = (bytes: Uint8Array, ColorSpace: string, SMask?: PDFRef): PDFRef =>
      this.stream(bytes, { ...image, BitsPerComponent: 8, ColorSpace, SMask });
    const key = createHash("sha256").update(`${width} `).update(rgba).digest("hex");
    return this.#name("XObject", key, () => {
      const { rgb, alpha } = splitChannels(rgba);
      const isOpaque = alpha.every((value) => value === 255);
      return plane(rgb, "DeviceRGB", isOpaque ? undefined : plane(alpha, "DeviceGray"));
    });
  }

  /** pdf-lib's own level of compression takes several times as long, and saves little. */
  stream(content: string | Uint8Array, entries: Entries = {}): PDFRef {
    const { context } = this.document;
    const bytes = zlibSync(typeof content === "string" ? strToU8(content) : content, { level: 2 });
    return context.register(context.stream(bytes, { ...entries, Filter: "FlateDecode" }));
  }

  #name(category: Category, key: string, make: () => PDFRef): string {
    if (!this.#nameByKey.has(key)) {
      const name = `R${this.#nameByKey.size}`;
      (this.#dictionary.get(PDFName.of(category)) as PDFDict).set(PDFName.of(name), make());
      this.#nameByKey.set(key, `/${name}`);
    }
    return this.#nameByKey.get(key)!;
  }
}

/** Six capitals and a plus mark a subset, which printers' checks look for. */
function subsetName({ id, font }: Typeface): string {
  const bytes = createHash("sha256").update(id).digest().subarray(0, 6);
  const tag = String.fromCharCode(...[...bytes].map((byte) => 65 + byte % 26));
  return `${tag}+${font.postscriptName ?? id}`;
}

function splitChannels(rgba: Uint8Array): { rgb: Uint8Array; alpha: Uint8Array } {
  const alpha = new Uint8Array(rgba.length / 4), rgb = new Uint8Array(alpha.length * 3);
  for (let pixel = 0; pixel < alpha.length; pixel++) {
    for (let channel = 0; channel < 3; channel++) {
      rgb[pixel * 3 + channel] = rgba[pixel * 4 + channel];
    }
    alpha[pixel] = rgba[pixel * 4 + 3];
  }
  return { rgb, alpha };
}
