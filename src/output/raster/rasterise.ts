import { setImmediate } from "node:timers/promises";
import type { RenderedImage } from "@resvg/resvg-js";
import type { Bitmap } from "../../art/bitmap.ts";

/** Draws SVG whose text is already outlines. */
export async function rasterise(svg: string): Promise<RenderedImage> {
  const { Resvg } = await import("@resvg/resvg-js");
  // resvg's memory is freed by finalisers, which run only between turns of the event loop.
  await setImmediate();
  return new Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render();
}

/** The pixels, with their colours multiplied by their opacity. */
export function bitmapOf({ width, height, pixels }: RenderedImage): Bitmap {
  return { width, height, rgba: pixels };
}
