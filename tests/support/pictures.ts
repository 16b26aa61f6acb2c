import { Resvg } from "@resvg/resvg-js";
import { colorOf } from "../../src/art/color.ts";
import type { Look, Terrain } from "../../src/art/ground.ts";
import type { CellMap } from "../../src/cells/cell-map.ts";
import { Random } from "../../src/core/random.ts";
import type { Scene } from "../../src/draw/scene.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { noiseAt } from "../../src/grid/noise.ts";

const LOOK_BY_SYMBOL: Record<string, [Look, string, number | null]> = {
  "~": ["water", "#3b6ea5", null],
  ".": ["plain", "#cdd39a", 1],
  "T": ["forest", "#5f9a54", 3],
  "n": ["hills", "#c9bd8c", 4],
  "^": ["mountain", "#93867e", 8],
  "#": ["wall", "#6f655a", null],
  "%": ["rock", "#7d7061", null],
  "_": ["floor", "#efe4c8", 1],
  "+": ["door", "#a9713c", 1],
  "=": ["road", "#e6d5ac", 1],
  "H": ["bridge", "#b08d5f", 1],
  "B": ["building", "#b9694c", null],
  "t": ["town", "#d8b48a", 1],
  "f": ["field", "#dccf8e", 1],
  "m": ["marsh", "#aebf9c", 1],
  "s": ["sand", "#ecdcae", 1],
  "*": ["snow", "#f1f0e8", 1],
};

export const EVERY_SYMBOL = Object.keys(LOOK_BY_SYMBOL).join("");

export function terrainsOf(symbols: Iterable<string>): Terrain[] {
  return [...symbols].map((symbol) => {
    const [look, color, cost] = LOOK_BY_SYMBOL[symbol];
    return { symbol, name: look, look, color, cost };
  });
}

/** Terrains with no look, in unrelated colours. */
export function plainTerrains(count: number): Terrain[] {
  const random = new Random("colours", "test");
  return Array.from({ length: count }, (_, item) => ({
    name: `colour ${item}`,
    color: colorOf([0, 1, 2].map(() => random.below(256))),
    cost: 1,
  }));
}

export function cellMap(
  width: number,
  height: number,
  legend: Terrain[],
  itemAt: (x: number, y: number) => number,
): CellMap {
  const cells = Array.from(
    { length: width * height },
    (_, at) => itemAt(at % width, Math.floor(at / width)),
  );
  return {
    width,
    height,
    legend,
    cells,
    routes: [],
    roads: [],
    places: [],
    reach: [],
    usualTheme: "atlas",
  };
}

export function mapOfRows(...rows: string[]): CellMap {
  const symbols = [...new Set(rows.join(""))];
  const itemAt = (x: number, y: number) => symbols.indexOf(rows[y][x]);
  return cellMap(rows[0].length, rows.length, terrainsOf(symbols), itemAt);
}

/** The legend in bands of height, over hills about `span` cells apart. */
export function rollingMap(width: number, height: number, legend: Terrain[], span = 9): CellMap {
  return cellMap(width, height, legend, (x, y) => {
    const level = 0.5 + 0.45 * noiseAt(x / span, y / span, 1) +
      0.15 * noiseAt(3 * x / span, 3 * y / span, 2);
    return Math.max(0, Math.min(legend.length - 1, Math.floor(level * legend.length)));
  });
}

export function randomMap(
  width: number,
  height: number,
  legend: Terrain[],
  seed: unknown,
): CellMap {
  const random = new Random(String(seed), "cells");
  return cellMap(width, height, legend, () => random.below(legend.length));
}

/** The scene with only the layers of these names. */
export function only(scene: Scene, ...names: string[]): Scene {
  return { ...scene, layers: scene.layers.filter(({ name }) => names.includes(name)) };
}

export function shapesOf(scene: Scene, ...names: string[]) {
  return only(scene, ...names).layers.flatMap(({ shapes }) => shapes);
}

/** Rasterizes the map's frame, without text. `colorAt` and `alphaAt` take the scene's units. */
export function rasterOf(scene: Scene, scale: number) {
  const size = { width: scene.frame.width * scale, height: scene.frame.height * scale };
  const svg = toSvg({ ...scene, bounds: scene.frame }, { size });
  const { pixels } = new Resvg(svg, { font: { loadSystemFonts: false }, logLevel: "off" }).render();
  const start = (x: number, y: number) =>
    4 * (Math.floor(y * scale) * size.width + Math.floor(x * scale));
  return {
    pixels,
    colorAt: (x: number, y: number) => colorOf(pixels.subarray(start(x, y))),
    alphaAt: (x: number, y: number) => pixels[start(x, y) + 3],
  };
}

/** The obvious SVG, for sizes to be measured against. */
export function squarePerCell({ width, cells, legend }: CellMap): string {
  return cells.map((item, cell) => {
    const x = cell % width, y = Math.floor(cell / width);
    return `<rect x="${x}" y="${y}" width="1" height="1" fill="${legend[item].color}"/>`;
  }).join("");
}
