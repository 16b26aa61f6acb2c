import type { RenderedImage } from "@resvg/resvg-js";
import type { Bitmap } from "../core/art.ts";
import type { Size } from "../core/grid.ts";
import type { Box, Scene } from "../draw/scene.ts";
import { toSvg } from "../draw/svg.ts";
import { bitmapOf, rasterise } from "./raster/rasterise.ts";
import { resample } from "./raster/resample.ts";
import { onPixels } from "./size.ts";
import { sizeAt } from "../kinds/downloads.ts";
import type { Lettering } from "./text/lettering.ts";

/** A scene at a size in pixels. It is written and rasterised once, however many files show it. */
export class Drawing {
  readonly size: Size;
  #svg?: Promise<string>;
  #image?: Promise<RenderedImage>;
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

  static atScale(scene: Scene, scale: number, lettering: Lettering, title?: string): Drawing {
    return new Drawing(onPixels(scene, scale), scale, lettering, title);
  }

  static atWidth(scene: Scene, width: number, lettering: Lettering): Drawing {
    const scale = width / scene.bounds.width;
    const height = sizeAt(scene.bounds, scale).height / scale;
    return new Drawing({ ...scene, bounds: { ...scene.bounds, height } }, scale, lettering);
  }

  svg(): Promise<string> {
    return this.#svg ??= this.#write();
  }

  async png(): Promise<Uint8Array> {
    return (await this.#rasterised()).asPng();
  }

  /** A part of the picture, given in the scene's units, at another size. */
  async detail(part: Box, size: Size): Promise<Bitmap> {
    const { scale, scene: { bounds } } = this;
    return resample(await this.#pixels(), {
      x: (part.x - bounds.x) * scale,
      y: (part.y - bounds.y) * scale,
      width: part.width * scale,
      height: part.height * scale,
    }, size);
  }

  async #write(): Promise<string> {
    const { scene, title, size } = this;
    const hasText = scene.layers.some(({ shapes }) => shapes.some(({ type }) => type === "label"));
    if (!hasText) return toSvg(scene, { title, size });
    const { labelWriter } = await import("./text/outlines.ts");
    const writeLabel = labelWriter(await this.lettering.typesetter());
    return toSvg(scene, { title, size, writeLabel });
  }

  async #pixels(): Promise<Bitmap> {
    return this.#bitmap ??= bitmapOf(await this.#rasterised());
  }

  #rasterised(): Promise<RenderedImage> {
    return this.#image ??= this.svg().then(rasterise);
  }
}
