import { lightness, mix } from "../../art/color.ts";
import type { Ground, Look, Terrain } from "../../art/ground.ts";
import { PathBuilder } from "../../art/path.ts";
import { clamp } from "../../core/math.ts";
import type { Theme } from "../../draw/theme.ts";
import type { Box } from "../../grid/box.ts";
import { featureScale } from "../../grid/fields.ts";
import { cellAt, type Point } from "../../grid/grid.ts";
import { isTown } from "../terrains.ts";

/** Past this many cells, each is a few pixels on a screen, and fine detail would only be weight. */
const MOST_FINE_CELLS = 160 * 160;
/** Past this many, a town has more houses than a picture could show one by one. */
const MOST_TOWN_CELLS = 512 * 512;
/** Past this side a map is for a poster or a zoom, and its file has room for more marks. */
const POSTER_SIDE = 256;
const MOST_MARKS_ACROSS = 128;

/** A map being drawn: its ground, its theme, and the measures that every layer works to. */
export class MapCanvas {
  readonly frame: Box;
  /** For what keeps its size on paper, such as letters: one cell on a map 64 cells long. */
  readonly unit: number;
  /** For lines, which grow finer on paper as the cells do, but more slowly. */
  readonly pen: number;
  /** For trees and their kin: 1, unless there would be too many to see or too few to tell. */
  readonly markScale: number;
  /** From 1 down to a half: a large map has smaller marks and towns on paper, and more of them. */
  readonly detailScale: number;
  readonly isFine: boolean;
  /** Whether the ground is drawn with outlines and marks, and not cell by cell. */
  readonly isDrawn: boolean;
  /** Whether there are only lines and flat fills, with nothing translucent. */
  readonly isInked: boolean;
  /** Whether this is drawn country, where a place is a town, and not a room or a street corner. */
  readonly isOverland: boolean;
  /** Whether this is drawn as a town, whose houses line its streets. A market makes it one. */
  readonly isTown: boolean;
  /** What brightens and what shades. On dark paper, it is the ink that is light. */
  readonly light: string;
  readonly dark: string;
  /** Whether the ground is the map's own tile art. */
  readonly isTiled: boolean;
  /** The colour of each legend item. */
  readonly fills: string[];
  /** How many cells each legend item has. */
  readonly counts: number[];

  /** A part of an endless map has an `origin`: where its top left cell lies in the whole. */
  constructor(
    readonly map: Ground & { unit?: string },
    readonly theme: Theme,
    readonly origin?: Point,
  ) {
    const { width, height, legend, cells } = map;
    this.frame = { x: 0, y: 0, width, height };
    this.unit = Math.max(width, height) / 64;
    this.pen = Math.sqrt(this.unit) * theme.lineWidth;
    const side = Math.sqrt(width * height);
    this.detailScale = clamp(2 - side / POSTER_SIDE, 0.5, 1);
    this.isFine = width * height <= MOST_FINE_CELLS;
    this.isInked = theme.ground === "inked";
    this.isDrawn = this.isInked || theme.ground === "painted";
    this.isTiled = theme.ground === "tiles" && map.art !== undefined;
    const isNight = lightness(theme.paper) < lightness(theme.ink);
    this.light = isNight ? theme.ink : theme.paper;
    this.dark = isNight ? mix(theme.paper, "#000000", 0.5) : theme.ink;
    this.fills = legend.map((terrain) => this.#fillOf(terrain));
    this.counts = legend.map(() => 0);
    for (let cell = 0; cell < cells.length; cell++) this.counts[cells[cell]]++;
    const looks = this.items(({ look }) => look !== undefined).map((item) => legend[item].look);
    this.isTown = width * height <= MOST_TOWN_CELLS && isTown(map);
    this.isOverland = this.isDrawn && looks.length > 0 && !this.isTown &&
      !looks.includes("floor") && !looks.includes("building");
    // In open country marks grow as the landscape does, so a larger map has more of them.
    const usual = Math.min(1, 1.7 * Math.sqrt(this.unit));
    this.markScale = this.isOverland
      ? Math.max(0.88 * usual, 1.1 * featureScale(map), side / MOST_MARKS_ACROSS)
      : Math.max(usual, this.detailScale * side / 64);
  }

  /** A builder as exact as this map needs. */
  path(): PathBuilder {
    return this.unit < 0.25 ? this.finePath() : new PathBuilder(this.isFine ? 100 : 10);
  }

  /** A builder for washes, whose edges are too faint to need more. */
  coarsePath(): PathBuilder {
    return this.unit < 0.75 ? this.path() : new PathBuilder(10);
  }

  /** A builder for what is measured in `unit`, which on a tiny map is far less than a cell. */
  finePath(): PathBuilder {
    return new PathBuilder(1000);
  }

  /** The legend item at a position. The cells at the map's edge carry on beyond it. */
  itemAt(x: number, y: number): number {
    const { width, height, cells } = this.map;
    return cells[clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1)];
  }

  lookAt(x: number, y: number): Look | undefined {
    return this.map.legend[this.itemAt(x, y)].look;
  }

  /** The legend items on the map that pass `test`, from the commonest to the rarest. */
  items(test: (terrain: Terrain) => boolean): number[] {
    const { counts, map: { legend } } = this;
    return [...legend.keys()].filter((item) => counts[item] > 0 && test(legend[item]))
      .sort((a, b) => counts[b] - counts[a]);
  }

  itemsThatLook(look: Look): number[] {
    return this.items((terrain) => terrain.look === look);
  }

  /** A darker tone of `fill`, or in an inked theme the ink itself. */
  lineOn(fill: string, strength: number): string {
    return this.isInked ? this.theme.ink : mix(fill, this.dark, strength);
  }

  #fillOf({ look, color, opacity = 1 }: Terrain): string {
    const { colors, paper, ink, tint } = this.theme;
    // With no room for hatching, stone is inked solid.
    if (this.isInked && !this.isFine && (look === "wall" || look === "rock")) return ink;
    // Squares can be truly translucent; regions lie over one another, and so cannot.
    return (look && colors[look]) ?? mix(paper, color, this.isDrawn ? tint * opacity : tint);
  }
}

/** How much a label would hide: 1 for each `occupied` cell, and a little for shores and peaks. */
export function clutterOn(canvas: MapCanvas, occupied: readonly Point[]): (box: Box) => number {
  const { map, unit } = canvas, cells = new Set(occupied.map((point) => cellAt(map, point)));
  const landmark = 0.15 / Math.max(1, unit * unit);
  return (box) => {
    const isAtSea = canvas.lookAt(box.x + box.width / 2, box.y + box.height / 2) === "water";
    let count = 0;
    for (let y = Math.floor(box.y); y < box.y + box.height; y++) {
      for (let x = Math.floor(box.x); x < box.x + box.width; x++) {
        if (cells.has(y * map.width + x)) count++;
        const look = canvas.lookAt(x, y);
        // A name that lies across a shore or a range hides what a reader steers by.
        if (look === "mountain" || (look === "water") !== isAtSea) count += landmark;
        if (canvas.isTown && look === "wall") count += 4 * landmark;
      }
    }
    return count;
  };
}
