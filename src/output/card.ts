// The picture that stands for a page when its link is shared: the title on a panel, beside the map.
import { type Bitmap, blankBitmap, pixelsOf } from "../art/bitmap.ts";
import { rgbOf } from "../art/color.ts";
import { PathBuilder } from "../art/path.ts";
import type { Label, Scene } from "../draw/scene.ts";
import { sizeAt } from "../entry/downloads.ts";
import { type Box, grow } from "../grid/box.ts";
import type { WayloomMap } from "../kinds/mod.ts";
import { indexed, PREVIEW_COLORS } from "./palette.ts";
import { toIndexedPng } from "./png.ts";
import { captionOf, previewBox, Rendering } from "./render.ts";
import { scaleToFit } from "./size.ts";
import type { Lettering } from "./text/lettering.ts";
import type { Typesetter } from "./text/typesetter.ts";
import { wordsOf, wrap } from "./text/wrap.ts";

const CARD = { width: 1200, height: 630 };
const MAP_ROOM = { width: 696, height: 552 };
/** A tall map gives the title more room, until its side of the card is this narrow. */
const NARROWEST_SIDE = 480;
const [MARGIN, FRAME, PADDING] = [36, 3, 48];
const [INK, PAPER, GILT, FADED] = ["#1b2630", "#f6efdf", "#d9b56a", "#a9b4b8"];
const RULE = { width: 72, height: 3, gap: 28 };

type Style = Pick<Label, "face" | "size" | "fill">;

const SITE_TITLE: Style = { face: "regular", size: 28, fill: GILT };
const CAPTION: Style = { face: "italic", size: 28, fill: FADED };
const TITLE: Omit<Style, "size"> = { face: "bold", fill: PAPER };
const TITLE_SIZES = [88, 76, 66, 56, 48, 40];
/** The margin above and below the text, the height of a small line, and the title's greatest. */
const [TOP, SMALL_LINE, TITLE_ROOM] = [40, 38, 320];
/** In ems. */
const [TITLE_LEADING, BASELINE_BELOW_MIDDLE] = [1.08, 0.33];
/** More of a text than this could never be shown. */
const LONGEST_TEXT = 300;

export interface CardText {
  title: string;
  siteTitle?: string;
}

export async function drawCard(
  map: WayloomMap,
  text: CardText,
  rendering: Rendering,
  lettering: Lettering,
): Promise<Uint8Array> {
  const preview = previewBox(map, rendering.scene);
  const size = sizeAt(preview, scaleToFit(preview, MAP_ROOM));
  const panelWidth = CARD.width - MARGIN - FRAME - Math.max(size.width, NARROWEST_SIDE) - FRAME;
  const panel = panelOf(text, captionOf(map), panelWidth, await lettering.typesetter());
  const x = Math.floor((panelWidth + CARD.width - MARGIN - size.width) / 2);
  const y = Math.floor((CARD.height - size.height) / 2);

  // Laying pixels here costs far less than having resvg decode and scale the map's PNG.
  const card = blankBitmap(CARD);
  fillBox(card, { x: 0, y: 0, ...CARD }, INK);
  fillBox(card, grow({ x, y, ...size }, FRAME), GILT);
  paste(card, await Rendering.atScale(panel, 1, lettering).bitmap(), 0, 0);
  paste(card, await rendering.detail(preview, size), x, y);
  return toIndexedPng(indexed(card, PREVIEW_COLORS));
}

/** The site's name at the top, the caption at the foot, and the title midway, over a rule. */
function panelOf(
  { title, siteTitle = "" }: CardText,
  caption: string,
  width: number,
  typesetter: Typesetter,
): Scene {
  const room = width - 2 * PADDING;
  const linesOf = (text: string, { face, size }: Style, mostLines: number): string[] => {
    const measure = (part: string): number => typesetter.set(part, face).width * size;
    return wrap(text.slice(0, LONGEST_TEXT), room, measure, mostLines);
  };
  const labels = (lines: string[], style: Style, top: number, leading: number): Label[] =>
    lines.map((text, index) => {
      const y = Math.round(top + (index + 0.5) * leading + BASELINE_BELOW_MIDDLE * style.size);
      return { type: "label", text, x: PADDING, y, anchor: "start", room, ...style };
    });

  // The title takes the largest size at which it fits whole and no word is broken.
  const words = wordsOf(title.slice(0, LONGEST_TEXT));
  const longestWord = Math.max(...words.map((word) => typesetter.set(word.trim(), "bold").width));
  const size = TITLE_SIZES.find((size) =>
    longestWord * size <= room &&
    linesOf(title, { ...TITLE, size }, Infinity).length * size * TITLE_LEADING <= TITLE_ROOM
  ) ?? TITLE_SIZES.at(-1)!;
  const style = { ...TITLE, size }, leading = size * TITLE_LEADING;
  const titleLines = linesOf(title, style, Math.floor(TITLE_ROOM / leading));
  const captionLines = linesOf(caption, CAPTION, 2);

  const captionTop = CARD.height - TOP - captionLines.length * SMALL_LINE;
  const toRule = titleLines.length * leading + RULE.gap;
  const titleTop = (TOP + SMALL_LINE + captionTop - toRule - RULE.height) / 2;
  const rule = new PathBuilder().box({ ...RULE, x: PADDING, y: Math.round(titleTop + toRule) });
  const shapes = [
    ...labels(linesOf(siteTitle, SITE_TITLE, 1), SITE_TITLE, TOP, SMALL_LINE),
    ...labels(titleLines, style, titleTop, leading),
    ...rule.painted({ fill: GILT }),
    ...labels(captionLines, CAPTION, captionTop, SMALL_LINE),
  ];
  const bounds = { x: 0, y: 0, width, height: CARD.height };
  return { bounds, frame: bounds, background: INK, layers: [{ name: "text", shapes }] };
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
