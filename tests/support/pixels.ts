import { Resvg } from "@resvg/resvg-js";
import { toSvg } from "../../src/draw/svg.ts";

const PIXELS_PER_UNIT = 20;

/** Only the named layers, on a clear ground. */
export function rasterize(scene, ...names) {
  const layers = scene.layers.filter(({ name }) => names.includes(name)), { bounds } = scene;
  const svg = toSvg({ ...scene, layers, background: undefined });
  const fitTo = { mode: "width", value: Math.round(bounds.width * PIXELS_PER_UNIT) };
  const { width, pixels } = new Resvg(svg, { fitTo, font: { loadSystemFonts: false } }).render();
  const pixelAt = ([x, y]) =>
    Math.floor((y - bounds.y) * width / bounds.width) * width +
    Math.floor((x - bounds.x) * width / bounds.width);
  const inked = new Uint8Array(pixels.length / 4).map((_, pixel) => pixels[4 * pixel + 3] >> 7);
  const colorAt = (point) => [...pixels.subarray(4 * pixelAt(point), 4 * pixelAt(point) + 3)];
  return { width, inked, pixelAt, colorAt };
}

export function floodFill({ width, inked }, start) {
  const filled = new Uint8Array(inked.length), open = [start];
  while (open.length > 0) {
    const pixel = open.pop();
    if (inked[pixel] !== 0 || filled[pixel] === 1) continue;
    filled[pixel] = 1;
    open.push(pixel - 1, pixel + 1, pixel - width, pixel + width);
  }
  return filled;
}
