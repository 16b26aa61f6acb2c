import { createHash } from "node:crypto";
import * as fontkit from "@cantoo/fontkit";
import {
  type PDFDict,
  type PDFDocument,
  type PDFFont,
  PDFName,
  type PDFRef,
} from "@cantoo/pdf-lib";
import { strToU8, zlibSync } from "fflate";
import type { Bitmap } from "../../art/bitmap.ts";
import type { Path } from "../../art/path.ts";
import type { Typeface } from "../text/fonts.ts";
import { FEATURES } from "../text/typesetter.ts";

type Category = "Font" | "XObject" | "ExtGState";
type Entries = Record<string, string | number | number[] | PDFRef | undefined>;

/** A form must state its bounds, and ours are not known, so these hold any map. */
const FORM_BOUNDS = [-32767, -32767, 32767, 32767];

/** The fonts, pictures, forms and opacities of a document. Each is stored once, under a name. */
export class Resources {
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
  form(art: readonly Path[], paint: () => string): string {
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
