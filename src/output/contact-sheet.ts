import type { Bitmap } from "../core/art.ts";
import type { Size } from "../core/grid.ts";
import type { Scene, Shape } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { draw, type WayloomMap } from "../kinds/mod.ts";
import { Drawing } from "./drawing.ts";
import type { Printed, Shown } from "./export.ts";
import { essenceOf } from "./map-drawing.ts";
import { scaleToFit } from "./size.ts";
import { sizeAt } from "../kinds/downloads.ts";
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

type Print = { seed: string; bitmap?: Bitmap };

/** Small pictures of many maps, each above its seed. `trials` is read one map at a time. */
export async function makeContactSheet(
  trials: Iterable<Trial>,
  { view = {}, title = "", fonts }: Omit<Shown, "map">,
  format: typeof SHEET_FORMATS[number],
  columns?: number,
): Promise<Printed> {
  const lettering = new Lettering(fonts);
  const prints: Print[] = [];
  for (const { seed, map } of trials) {
    prints.push({ seed, bitmap: map && await smallPicture(map, view, lettering) });
  }
  const typesetter = await lettering.typesetter();
  const scene = layOut(prints, title, typesetter, columns);
  const drawing = Drawing.atScale(scene, 1, lettering);
  const writers = {
    png: () => drawing.png(),
    svg: async () => new TextEncoder().encode(await drawing.svg()),
    pdf: async () =>
      (await import("./pdf/sheet.ts")).printSheets([{ scene }], title, {}, typesetter),
  };
  return { bytes: await writers[format](), warnings: lettering.warnings() };
}

/** Drawn at twice the size and shrunk, so that small cells come out even. */
function smallPicture(map: WayloomMap, view: View, lettering: Lettering): Promise<Bitmap> {
  const scene = draw(map, view), essence = essenceOf(map, scene);
  const scale = scaleToFit(essence, PICTURE_ROOM);
  return Drawing.atScale(scene, Math.ceil(2 * scale), lettering).detail(
    essence,
    sizeAt(essence, scale),
  );
}

function layOut(prints: Print[], title: string, typesetter: Typesetter, wanted?: number): Scene {
  const bitmaps = prints.flatMap(({ bitmap }) => bitmap ?? []);
  const slot: Size = {
    width: Math.max(NARROWEST_SLOT, ...bitmaps.map(({ width }) => width)),
    height: Math.max(CAPTION, ...bitmaps.map(({ height }) => height)),
  };
  const across = slot.width + GAP, down = slot.height + CAPTION + GAP / 2;
  const columns = Math.min(
    prints.length,
    wanted ?? Math.ceil(Math.sqrt(prints.length * down / across)),
  );
  const rows = Math.ceil(prints.length / columns);
  const bounds = { x: 0, y: 0, width: GAP + columns * across, height: HEADING + rows * down };

  const pictures: Shape[] = [];
  const top = { ...bounds, x: GAP, width: bounds.width - 2 * GAP };
  const labels = [
    typesetter.fit(top, { text: title, y: 56, size: 36, face: "bold", anchor: "start" }),
  ];
  prints.forEach(({ seed, bitmap }, index) => {
    const x = GAP + index % columns * across, y = HEADING + Math.floor(index / columns) * down;
    const box = { x, y, ...slot }, bottom = y + slot.height;
    labels.push(typesetter.fit(box, { text: `seed ${seed}`, y: bottom + 26, size: 24 }));
    if (bitmap) {
      const { width, height } = bitmap;
      const left = x + Math.floor((slot.width - width) / 2);
      pictures.push({ type: "image", box: { x: left, y, width, height }, bitmap });
    } else {
      pictures.push({ type: "path", d: `M${x} ${y}h${slot.width}V${bottom}H${x}z`, fill: EMPTY });
      labels.push(
        typesetter.fit(box, {
          text: "no map",
          y: y + slot.height / 2 + 6,
          size: 24,
          face: "italic",
        }),
      );
    }
  });
  const layers = [{ name: "maps", shapes: pictures }, { name: "seeds", shapes: labels }];
  return { bounds, frame: bounds, background: PAPER, layers };
}
