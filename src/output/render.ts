// From a map to its picture at a size in pixels, as SVG, as PNG, or in part as a small bitmap.
import type { RenderedImage } from "@resvg/resvg-js";
import { type Bitmap, isOpaque } from "../art/bitmap.ts";
import { holdsSecrets } from "../cells/cell-map.ts";
import { formatNumber } from "../core/words.ts";
import { mapAlone, type Scene, type Shape } from "../draw/scene.ts";
import { toSvg } from "../draw/svg.ts";
import type { View } from "../draw/view.ts";
import { sizeAt } from "../entry/downloads.ts";
import type { Box } from "../grid/box.ts";
import type { Size } from "../grid/grid.ts";
import { draw, isCellMap, isPuzzle, kindOf, type WayloomMap } from "../kinds/mod.ts";
import { exactlyIndexed, indexed } from "./palette.ts";
import { toIndexedPng } from "./png.ts";
import { bitmapOf, pngOf, rasterizeSvg, resample } from "./raster.ts";
import { onPixels, usualScale, withWallsApart } from "./size.ts";
import type { Lettering } from "./text/lettering.ts";

/** Of a channel's 255 levels. A default map's palette is out by less than 1. */
const MOST_COLOR_ERROR = 2;

/** A scene at a size in pixels. It is written and rasterized once, however many files show it. */
export class Rendering {
  readonly size: Size;
  #svg?: Promise<string>;
  #bitmap?: Bitmap;

  /** `scale` is in pixels to a unit, and `title` is what a screen reader says. */
  private constructor(
    readonly scene: Scene,
    readonly scale: number,
    readonly lettering: Lettering,
    readonly title?: string,
  ) {
    this.size = sizeAt(scene.bounds, scale);
  }

  static atScale(scene: Scene, scale: number, lettering: Lettering, title?: string): Rendering {
    return new Rendering(onPixels(scene, scale), scale, lettering, title);
  }

  static atWidth(scene: Scene, width: number, lettering: Lettering): Rendering {
    const scale = width / scene.bounds.width;
    const height = sizeAt(scene.bounds, scale).height / scale;
    return new Rendering({ ...scene, bounds: { ...scene.bounds, height } }, scale, lettering);
  }

  svg(): Promise<string> {
    return this.#svg ??= this.#write();
  }

  async bitmap(): Promise<Bitmap> {
    return this.#bitmap ??= bitmapOf(await this.#rasterize());
  }

  /** In full colour. */
  async png(): Promise<Uint8Array> {
    return pngOf(await this.#rasterize());
  }

  /** In 256 colours, at a third of the size, unless that would show or would alter pixel art. */
  async compactPng(): Promise<Uint8Array> {
    const image = await this.#rasterize(), bitmap = this.#bitmap = bitmapOf(image);
    if (!this.scene.background && !isOpaque(bitmap)) return pngOf(image);
    const isPixelArt = this.#has("image") || this.scene.layers.some((it) => it.isPixelArt);
    const reduced = isPixelArt ? exactlyIndexed(bitmap) : indexed(bitmap);
    return reduced && reduced.error <= MOST_COLOR_ERROR ? toIndexedPng(reduced) : pngOf(image);
  }

  /** A part of the picture, given in the scene's units, at another size. */
  async detail(part: Box, size: Size): Promise<Bitmap> {
    const { scale, scene: { bounds } } = this;
    return resample(await this.bitmap(), {
      x: (part.x - bounds.x) * scale,
      y: (part.y - bounds.y) * scale,
      width: part.width * scale,
      height: part.height * scale,
    }, size);
  }

  async #write(): Promise<string> {
    const { scene, title, size } = this;
    if (!this.#has("label")) return toSvg(scene, { title, size });
    const { labelWriter } = await import("./text/outlines.ts");
    const writeLabel = labelWriter(await this.lettering.typesetter());
    return toSvg(scene, { title, size, writeLabel });
  }

  /** The image is not kept: one that outlives a few minor collections waits long for a full one. */
  async #rasterize(): Promise<RenderedImage> {
    return rasterizeSvg(await this.svg());
  }

  #has(wanted: Shape["type"]): boolean {
    return this.scene.layers.some(({ shapes }) => shapes.some(({ type }) => type === wanted));
  }
}

/** The map as `map.svg` and `map.png` show it. */
export function renderMap(map: WayloomMap, view: View, lettering: Lettering): Rendering {
  const scene = draw(map, view);
  return Rendering.atScale(scene, scaleOf(map, scene), lettering, kindOf(map).report(map).summary);
}

/** The map to move figures on: whole cells, with no legend. A maze keeps its outer wall and gates. */
export function drawForPlay(map: WayloomMap, view: View): Scene {
  const scene = draw(map, view), { bounds } = scene;
  if (isCellMap(map)) return mapAlone(scene);
  const x = Math.floor(bounds.x), y = Math.floor(bounds.y);
  const right = Math.ceil(bounds.x + bounds.width), bottom = Math.ceil(bounds.y + bounds.height);
  return { ...scene, bounds: { x, y, width: right - x, height: bottom - y } };
}

/** Pixels to a unit, where none are asked for. */
export function scaleOf(map: WayloomMap, scene: Scene): number {
  if (isCellMap(map)) return usualScale(scene, map.art?.cell.width);
  return withWallsApart(scene, usualScale(scene));
}

/** What a small picture shows. A maze's outer wall and gates lie partly beyond its frame. */
export function previewBox(map: WayloomMap, scene: Scene): Box {
  return isPuzzle(map) ? scene.bounds : scene.frame;
}

/** "terrain · 64 × 48 · seed 42". A copy with secrets says so, lest it be handed to the players. */
export function captionOf(map: WayloomMap): string {
  const { kind, width, height, seed } = map;
  const size = [width, height].map((side) => formatNumber(Math.round(side))).join(" × ");
  const warning = isCellMap(map) && holdsSecrets(map) && "game master’s copy";
  return [seed && kind, size, seed && `seed ${seed}`, warning].filter(Boolean).join(" · ");
}
