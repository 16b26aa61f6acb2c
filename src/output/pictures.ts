import type { Size } from "../core/grid.ts";
import type { View } from "../draw/view.ts";
import type { Exhibit } from "../kinds/kind.ts";
import type { WayloomMap } from "../kinds/mod.ts";
import { Drawing } from "./drawing.ts";
import type { Files, Picture, PictureFacts } from "./facts.ts";
import { drawingOf, essenceOf, isPuzzle } from "./map-drawing.ts";
import { toLightPng } from "./raster/png.ts";
import { scaleToFit, usualScale } from "./size.ts";
import { sizeAt } from "../kinds/downloads.ts";

const THUMBNAIL_ROOM = { width: 480, height: 480 };
/** A browser takes a noticeable time to paint more SVG than this, and again at every zoom. */
const HEAVIEST_SHOWN_SVG = 1_500_000;

/** The files that every map has, but for its card. */
export async function drawPictures(
  map: WayloomMap,
  view: View,
  exhibits: readonly Exhibit[],
  drawing: Drawing,
): Promise<{ files: Files; facts: PictureFacts }> {
  const encoder = new TextEncoder();
  const files: Files = { "map.json": encoder.encode(JSON.stringify(map)) };
  const add = (file: string, bytes: Uint8Array, { width, height }: Size): Picture => {
    files[file] = bytes;
    return { file, width, height, bytes: bytes.length };
  };
  const addSvg = async (name: string, shown: Drawing): Promise<Picture> =>
    add(`${name}.svg`, encoder.encode(await shown.svg()), shown.size);

  const { lettering, scene: { bounds, frame, background } } = drawing;
  const svg = await addSvg("map", drawing);
  const png = add("map.png", await drawing.png(), drawing.size);
  const essence = essenceOf(map, drawing.scene);
  const small = await drawing.detail(essence, sizeAt(essence, scaleToFit(essence, THUMBNAIL_ROOM)));
  const facts: PictureFacts = {
    bounds,
    frame,
    ...background && { background },
    png,
    display: svg.bytes <= HEAVIEST_SHOWN_SVG ? svg : png,
    thumbnail: add("thumbnail.png", toLightPng(small), small),
    exhibits: [],
  };
  if (isPuzzle(map)) {
    const solved = drawingOf(map, { ...view, solution: true }, lettering);
    facts.solution = await addSvg("solution", solved);
  }
  for (const { name, caption, scene } of exhibits) {
    const exhibit = Drawing.atScale(scene, usualScale(scene), lettering, caption);
    facts.exhibits.push({ ...await addSvg(name, exhibit), caption });
  }
  return { files, facts };
}
