import type { Bitmap } from "../art/bitmap.ts";
import type { Scene, Shape } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { sizeAt } from "../entry/downloads.ts";
import type { Size } from "../grid/grid.ts";
import { draw, type WayloomMap } from "../kinds/mod.ts";
import type { Printed, Shown } from "./export.ts";
import { previewBox, Rendering } from "./render.ts";
import { scaleToFit } from "./size.ts";
import { Lettering } from "./text/lettering.ts";
import type { Typesetter } from "./text/typesetter.ts";

export const SHEET_FORMATS = ["png", "svg", "pdf"] as const;

// Lengths are in pixels.
const PICTURE_ROOM = { width: 400, height: 400 };
const [GAP, HEADING, CAPTION] = [28, 84, 36];
const NARROWEST_SLOT = 120;
const [PAPER, EMPTY] = ["#ffffff", "#eeeeee"];

/** A seed, and its map unless it gave none. */
export interface Trial {
  seed: string;
  map?: WayloomMap;
}

type Thumbnail = { seed: string; bitmap?: Bitmap };

/** Small pictures of many maps, each above its seed. `trials` is read one map at a time. */
export async function makeContactSheet(
  trials: Iterable<Trial>,
  { view = {}, title = "", fonts }: Omit<Shown, "map">,
  format: typeof SHEET_FORMATS[number],
  columns?: number,
): Promise<Printed> {
  const lettering = new Lettering(fonts);
  const thumbnails: Thumbnail[] = [];
  for (const { seed, map } of trials) {
    thumbnails.push({ seed, bitmap: map && await smallPicture(map, view, lettering) });
  }
  const typesetter = await lettering.typesetter();
  const scene = layOut(thumbnails, title, typesetter, columns);
  const rendering = Rendering.atScale(scene, 1, lettering);
  const writers = {
    png: () => rendering.png(),
    svg: async () => new TextEncoder().encode(await rendering.svg()),
    pdf: async () =>
      (await import("./pdf/layout.ts")).printPictures([{ scene }], title, {}, typesetter),
  };
  return { bytes: await writers[format](), warnings: lettering.warnings() };
}

/** Drawn at twice the size and shrunk, so that small cells come out even. */
function smallPicture(map: WayloomMap, view: View, lettering: Lettering): Promise<Bitmap> {
  const scene = draw(map, view), preview = previewBox(map, scene);
  const scale = scaleToFit(preview, PICTURE_ROOM);
  const large = Rendering.atScale(scene, Math.ceil(2 * scale), lettering);
  return large.detail(preview, sizeAt(preview, scale));
}

function layOut(
  thumbnails: Thumbnail[],
  title: string,
  typesetter: Typesetter,
  wanted?: number,
): Scene {
  const bitmaps = thumbnails.flatMap(({ bitmap }) => bitmap ?? []);
  const slot: Size = {
    width: Math.max(NARROWEST_SLOT, ...bitmaps.map(({ width }) => width)),
    height: Math.max(CAPTION, ...bitmaps.map(({ height }) => height)),
  };
  const across = slot.width + GAP, down = slot.height + CAPTION + GAP / 2;
  const columns = Math.min(
    thumbnails.length,
    wanted ?? Math.ceil(Math.sqrt(thumbnails.length * down / across)),
  );
  const rows = Math.ceil(thumbnails.length / columns);
  const bounds = { x: 0, y: 0, width: GAP + columns * across, height: HEADING + rows * down };

  const pictures: Shape[] = [];
  const top = { ...bounds, x: GAP, width: bounds.width - 2 * GAP };
  const labels = [
    typesetter.fit(top, { text: title, y: 56, size: 36, face: "bold", anchor: "start" }),
  ];
  thumbnails.forEach(({ seed, bitmap }, index) => {
    const x = GAP + index % columns * across, y = HEADING + Math.floor(index / columns) * down;
    const box = { x, y, ...slot }, bottom = y + slot.height;
    labels.push(typesetter.fit(box, { text: `seed ${seed}`, y: bottom + 26, size: 24 }));
    if (bitmap) {
      const { width, height } = bitmap;
      const left = x + Math.floor((slot.width - width) / 2);
      pictures.push({ type: "image", box: { x: left, y, width, height }, bitmap });
    } else {
      pictures.push({ type: "path", d: `M${x} ${y}h${slot.width}V${bottom}H${x}z`, fill: EMPTY });
      const middle = y + slot.height / 2 + 6;
      labels.push(typesetter.fit(box, { text: "no map", y: middle, size: 24, face: "italic" }));
    }
  });
  const layers = [{ name: "maps", shapes: pictures }, { name: "seeds", shapes: labels }];
  return { bounds, frame: bounds, background: PAPER, layers };
}
