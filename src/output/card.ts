// The picture that stands for a page when its link is shared: the title on a panel, beside the map.
import satori, { type Font } from "satori";
import { type Bitmap, blankBitmap, pixelsOf } from "../art/bitmap.ts";
import { rgbOf } from "../art/color.ts";
import { sizeAt } from "../entry/downloads.ts";
import { type Box, grow } from "../grid/box.ts";
import type { WayloomMap } from "../kinds/mod.ts";
import { indexed } from "./palette.ts";
import { toIndexedPng } from "./png.ts";
import { bitmapOf, rasterizeSvg } from "./raster.ts";
import { captionOf, previewBox, type Rendering } from "./render.ts";
import { scaleToFit } from "./size.ts";
import { type Face, type Typeface, unusableFont } from "./text/fonts.ts";
import type { Typesetter } from "./text/typesetter.ts";

const CARD = { width: 1200, height: 630 };
const MAP_ROOM = { width: 696, height: 552 };
/** A tall map gives the title more room, until its side of the card is this narrow. */
const NARROWEST_SIDE = 480;
const [MARGIN, FRAME, PADDING] = [36, 3, 48];
const [INK, PAPER, GILT, FADED] = ["#1b2630", "#f6efdf", "#d9b56a", "#a9b4b8"];
const TITLE_SIZES = [88, 76, 66, 56, 48, 40];
const TITLE_LEADING = 1.08;
const TITLE_ROOM = 350;
/** More of a text than this could never be shown. */
const LONGEST_TEXT = 300;

type Style = Record<string, string | number>;

interface Element {
  type: "div";
  props: { style: Style; children?: string | Element[] };
}

export interface CardText {
  title: string;
  siteTitle?: string;
}

export async function drawCard(
  map: WayloomMap,
  text: CardText,
  rendering: Rendering,
  typesetter: Typesetter,
): Promise<Uint8Array> {
  const preview = previewBox(map, rendering.scene);
  const size = sizeAt(preview, scaleToFit(preview, MAP_ROOM));
  const panelWidth = CARD.width - MARGIN - FRAME - Math.max(size.width, NARROWEST_SIDE) - FRAME;
  const panel = await new Panel(typesetter, panelWidth).draw(text, captionOf(map));
  const x = Math.floor((panelWidth + CARD.width - MARGIN - size.width) / 2);
  const y = Math.floor((CARD.height - size.height) / 2);

  // Laying pixels here costs far less than having resvg decode and scale the map's PNG.
  const card = blankBitmap(CARD);
  fillBox(card, { x: 0, y: 0, ...CARD }, INK);
  fillBox(card, grow({ x, y, ...size }, FRAME), GILT);
  paste(card, panel, 0, 0);
  paste(card, await rendering.detail(preview, size), x, y);
  return toIndexedPng(indexed(card));
}

class Panel {
  readonly #typefaces = new Set<Typeface>();

  constructor(readonly typesetter: Typesetter, readonly width: number) {}

  async draw({ title, siteTitle = "" }: CardText, caption: string): Promise<Bitmap> {
    const fontSize = this.#titleSize(title.slice(0, LONGEST_TEXT));
    const root = box({
      boxSizing: "border-box",
      width: this.width,
      height: CARD.height,
      padding: `${PADDING - 8}px ${PADDING}px`,
      justifyContent: "space-between",
      backgroundColor: INK,
    }, [
      this.#text(siteTitle, "regular", { fontSize: 28, color: GILT, lineClamp: 1, height: 40 }),
      box({}, [
        this.#text(title, "bold", {
          fontSize,
          color: PAPER,
          wordSpacing: fontSize / 16,
          textWrap: "balance",
          lineHeight: TITLE_LEADING,
          lineClamp: Math.floor(TITLE_ROOM / (fontSize * TITLE_LEADING)),
        }),
        box({ width: 72, height: 3, marginTop: 28, backgroundColor: GILT }, []),
      ]),
      this.#text(caption, "italic", { fontSize: 28, color: FADED, lineClamp: 2 }),
    ]);
    // Satori parses a font once, for as long as it is given the same bytes object.
    const fonts = [...this.#typefaces].map(({ id, bytes }) => ({ name: id, data: bytes }) as Font);
    const options = { width: this.width, height: CARD.height, fonts };
    const svg = await satori(root as Parameters<typeof satori>[0], options).catch((error) => {
      // Its parser is stricter than fontkit, and the author's fonts are all that is untried here.
      const path = [...this.#typefaces].find(({ path }) => path)?.path;
      throw path ? unusableFont(path) : error;
    });
    return bitmapOf(await rasterizeSvg(svg));
  }

  /** The largest size at which no word is broken and the lines, with their ragged ends, fit. */
  #titleSize(title: string): number {
    const room = this.width - 2 * PADDING;
    const ems = (text: string): number => this.typesetter.set(text, "bold").width;
    const words = title.split(/[\s\-\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u);
    const longestWord = Math.max(...words.map(ems)), whole = 1.25 * ems(title);
    return TITLE_SIZES.find((size) =>
      longestWord * size <= room &&
      Math.ceil(whole * size / room) * size * TITLE_LEADING <= TITLE_ROOM * 0.85
    ) ?? TITLE_SIZES.at(-1)!;
  }

  #text(text: string, face: Face, style: Style): Element {
    const { runs } = this.typesetter.set(text.slice(0, LONGEST_TEXT), face);
    // Each file is a family of its own. The last is for the ellipsis that ends a clamped text.
    const used = [...runs, ...this.typesetter.set("…", face).runs].map((run) => run.typeface);
    for (const typeface of used) this.#typefaces.add(typeface);
    const ranked = [...new Set(used)].sort((a, b) => a.rank - b.rank);
    const fontFamily = ranked.map(({ id }) => id).join(",");
    return {
      type: "div",
      props: {
        style: { display: "block", wordBreak: "break-word", fontFamily, ...style },
        children: runs.map((run) => run.text).join(""),
      },
    };
  }
}

function box(style: Style, children: Element[]): Element {
  return {
    type: "div",
    props: { style: { display: "flex", flexDirection: "column", ...style }, children },
  };
}

function fillBox(target: Bitmap, { x, y, width, height }: Box, color: string): void {
  const [red, green, blue] = rgbOf(color), pixels = pixelsOf(target);
  for (let row = y; row < y + height; row++) {
    const start = row * target.width + x;
    pixels.fill(red | green << 8 | blue << 16 | 255 << 24, start, start + width);
  }
}

/** Copies `part` into `target`, with its top left corner at `x`, `y`. */
function paste(target: Bitmap, part: Bitmap, x: number, y: number): void {
  const rowBytes = part.width * 4;
  for (let row = 0; row < part.height; row++) {
    const pixels = part.rgba.subarray(row * rowBytes, (row + 1) * rowBytes);
    target.rgba.set(pixels, ((y + row) * target.width + x) * 4);
  }
}
