// Scatters marks over the ground: trees in the woods, peaks on the ranges, waves on the open sea.
import type { Look } from "../../art/ground.ts";
import { clamp, lerp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Layer } from "../../draw/scene.ts";
import { type Box, grow, stepsFrom } from "../../grid/box.ts";
import { featureScale } from "../../grid/fields.ts";
import { cellUnder, type Point } from "../../grid/grid.ts";
import { hashAt, noiseAt } from "../../grid/noise.ts";
import { type Raster, valueAt } from "../../grid/raster.ts";
import { elevationOf } from "../ground/elevation.ts";
import type { MapCanvas } from "./canvas.ts";
import { type Glyph, glyphsOf, MARK_STYLES, type MarkStyle } from "./glyphs.ts";
import { FINENESS, Lattice } from "./lattice.ts";
import {
  type Mark,
  paintMarks,
  type Paints,
  paintVariants,
  patternMarks,
  patternsByItem,
} from "./marks.ts";

/** Marks thin out once a large map's ground takes this many bytes a cell, and vanish at twice that. */
const BYTES_PER_CELL = 3.2;

/** In marks: the room left at each point along a line, and how far they come into a label's box. */
const TRACK_WIDTH = 0.1, LABEL_OVERLAP = 0.35;

/** The marks that stand on `ground`, clear of the `reserved` boxes and of the points of `lines`. */
export function markLayer(
  canvas: MapCanvas,
  ground: readonly Layer[],
  reserved: readonly Box[],
  lines: readonly Point[],
  within?: Box,
): Layer {
  if (!canvas.isDrawn) return { name: "marks", shapes: [] };
  const tracks = lines.map(([x, y]) =>
    grow({ x, y, width: 0, height: 0 }, TRACK_WIDTH / 2 * canvas.markScale)
  );
  // Letters have a halo, so marks may come right up to them.
  const clearings = reserved.map((box) =>
    grow(box, -Math.min(LABEL_OVERLAP * canvas.markScale, box.width / 3, box.height / 3))
  );
  const density = canvas.theme.marks * (canvas.isFine ? 1 : affordableDensity(canvas, ground));
  const marks = [
    ...patternMarks(canvas),
    ...scatterMarks(canvas, [...clearings, ...tracks], density),
  ].filter(({ x, y }) => !within || stepsFrom(within, cellUnder([x, y])) === 0);
  return { name: "marks", shapes: paintMarks(marks, () => canvas.path()) };
}

/** A large map's file must stay small, so its marks thin out where its ground is busy. */
function affordableDensity({ map }: MapCanvas, ground: readonly Layer[]): number {
  const spent = ground.flatMap(({ shapes }) => shapes)
    .reduce((bytes, shape) => bytes + (shape.type === "path" ? shape.d.length : 0), 0);
  return clamp(2 - spent / (BYTES_PER_CELL * map.cells.length), 0, 0.9);
}

/** How much wider a mark grows for each cell that it stands further within its ground. */
const GROWTH = 1.45;
/** The elevations of the least peak and the greatest, and the one above which peaks have snow. */
const [FOOT, SUMMIT, SNOWLINE] = [0.36, 0.76, 0.66];
/** Thin enough for a pattern to show between the marks. */
const PATTERNED_DENSITY = 0.25;
/** What no mark of another look may stand on. */
const KEPT_BARE: readonly (Look | undefined)[] = ["water", "road", "wall", "rock", "building"];

/** Trees, hills and the rest, from the back to the front. None stands in any of `clearings`. */
function scatterMarks(canvas: MapCanvas, clearings: readonly Box[], density: number): Mark[] {
  const marked = canvas.items(({ look }) => look !== undefined && look in MARK_STYLES);
  if (marked.length === 0 || density === 0) return [];
  const scatterer = new Scatterer(canvas, clearings, density);
  for (const [look, style] of Object.entries(MARK_STYLES) as [Look, MarkStyle][]) {
    const isTooSlight = !canvas.isFine && !canvas.isInked && look === "plain";
    // A town has trees of its own, seen from above like its roofs.
    const isTownsOwn = canvas.isTown && (look === "plain" || look === "forest");
    if (!isTooSlight && !isTownsOwn) scatterer.scatter(look, style);
  }
  return scatterer.stacked();
}

function pick<Item>(items: readonly Item[], chance: number): Item {
  return items[Math.floor(chance * items.length)];
}

/** A mark before it is stacked. */
interface Sited {
  glyph: Glyph;
  box: Box;
  /** It takes one of these by its level, so that it differs from the marks that it touches. */
  paintsByTurn: Paints[];
}

/** Of the sites in the room that one mark keeps to itself, about this many are tried. */
const TRIES_PER_MARK = 24;

class Scatterer {
  readonly #sites: Lattice;
  readonly #sitesByItem: number[][];
  readonly #isTaken: Uint8Array;
  readonly #isCleared: Uint16Array;
  readonly #densityByItem: number[];
  /** On a small map, peaks as large as its trees call for would bury it. */
  readonly #peakScale: number;
  #elevation?: Raster;
  readonly #marks: Sited[] = [];

  constructor(readonly canvas: MapCanvas, clearings: readonly Box[], density: number) {
    const sites = this.#sites = new Lattice(canvas), patterns = patternsByItem(canvas);
    this.#peakScale = Math.min(
      canvas.markScale,
      Math.max(1.1 * featureScale(canvas.map), canvas.unit / 2.6),
    );
    this.#isTaken = new Uint8Array(sites.items.length);
    this.#isCleared = new Uint16Array(sites.items.length);
    this.#densityByItem = canvas.map.legend.map((_, item) =>
      patterns.has(item) ? density * PATTERNED_DENSITY : density
    );
    this.#sitesByItem = this.#sitesToTry();
    for (const box of clearings) sites.fillIn(box, this.#isCleared, 1);
  }

  /** Tries one look's sites in a random order, and keeps each that is clear of the earlier marks. */
  scatter(look: Look, style: MarkStyle): void {
    const { canvas } = this;
    const paintsByItem = new Map(
      canvas.itemsThatLook(look).map((item) => [item, paintVariants(canvas, look, item)]),
    );
    if (paintsByItem.size === 0) return;
    const glyphs = glyphsOf(style, canvas.isFine);
    for (const site of this.#candidates(look, style)) {
      const box = this.#isTaken[site] ? undefined : this.#roomAt(site, look, style);
      if (!box) continue;
      this.#claim(site, box.width, style);
      const kind = this.#kindAt(site, style), paints = paintsByItem.get(this.#sites.items[site])!;
      const glyph = pick(glyphs[kind], hashAt(site, 0, 3));
      this.#marks.push({ glyph, box, paintsByTurn: paints[kind] ?? paints[0] });
    }
  }

  /** Gives each mark the lowest level that is above all the marks that it stands in front of. */
  stacked(): Mark[] {
    const levelBySite = new Uint16Array(this.#isTaken.length);
    const footOf = ({ box }: Sited): number => box.y + box.height;
    return this.#marks.sort((a, b) => footOf(a) - footOf(b)).map((mark) => {
      const { glyph, box, paintsByTurn } = mark, { width } = box;
      const level = box.height === 0 ? 0 : this.#sites.greatestIn(box, levelBySite) + 1;
      if (level > 0) this.#sites.fillIn(box, levelBySite, level);
      const paints = paintsByTurn[level % paintsByTurn.length];
      return { glyph, x: box.x + width / 2, y: footOf(mark), width, paints, level };
    });
  }

  /** For each legend item, the sites that lie deep enough in it: all, unless its marks are sparse. */
  #sitesToTry(): number[][] {
    const { items, insets } = this.#sites;
    const styles = this.canvas.map.legend.map(({ look }) => look && MARK_STYLES[look]);
    const leastInsets = Float64Array.from(styles, (style) => style?.inset ?? Infinity);
    const chances = Float64Array.from(styles, (style, item) => {
      if (!style) return 0;
      const { spacing: [across, down], widths: [width] } = style, side = width * FINENESS;
      return TRIES_PER_MARK * this.#densityByItem[item] / (Math.PI * across * down * side * side);
    });
    return sitesWhere(items, insets, leastInsets, chances);
  }

  #candidates(look: Look, style: MarkStyle): number[] {
    const lists = this.canvas.itemsThatLook(look).map((item) => this.#sitesByItem[item]);
    const sites = new Random("", look).shuffle(([] as number[]).concat(...lists));
    if (style.chosenBy !== "height" && style.chosenBy !== "inset") return sites;
    // The greatest go first, or the lesser would leave them no room.
    return sites.map((site) => ({ site, width: this.#widthAt(site, style) }))
      .sort((a, b) => b.width - a.width).map(({ site }) => site);
  }

  /** A peak that has no room beside a river or a name is drawn smaller, and not left out. */
  #roomAt(site: number, look: Look, style: MarkStyle): Box | undefined {
    const wanted = this.#widthAt(site, style), least = style.widths[0] * this.canvas.markScale;
    for (const width of wanted > 1.5 * least ? [wanted, 0.7 * wanted, least] : [wanted]) {
      const box = this.#boxAt(site, width, style);
      if (this.#fits(look, box)) return box;
    }
  }

  #widthAt(site: number, { widths: [least, most], inset, chosenBy }: MarkStyle): number {
    const width = chosenBy === "height"
      ? lerp(least, most, Math.max(0, (this.#peakAt(site) - FOOT) / (SUMMIT - FOOT)))
      : least + GROWTH * (this.#sites.insets[site] - inset);
    return Math.min(width, most) *
      (chosenBy === "height" ? this.#peakScale : this.canvas.markScale);
  }

  #elevationAt(site: number): number {
    const { map } = this.canvas;
    this.#elevation ??= { width: map.width, height: map.height, cells: elevationOf(map) };
    return valueAt(this.#elevation, this.#sites.xOf(site), this.#sites.yOf(site));
  }

  /** A crest rises and dips, or its peaks would all be of one size. */
  #peakAt(site: number): number {
    return this.#elevationAt(site) * (1 + 0.22 * this.#noiseAt(site, 3.2));
  }

  #noiseAt(site: number, span: number): number {
    const scale = span * this.canvas.markScale;
    return noiseAt(this.#sites.xOf(site) / scale, this.#sites.yOf(site) / scale, 9);
  }

  /** The room for a mark on a site, a little out of line and out of size with its neighbours. */
  #boxAt(site: number, usualWidth: number, style: MarkStyle): Box {
    const sites = this.#sites;
    const stray = (salt: number): number => hashAt(site, 0, salt) - 0.5;
    const width = usualWidth * (1 + 0.26 * stray(0));
    const height = style.height * width;
    const x = sites.xOf(site) + 0.6 * sites.step * stray(1) - width / 2;
    return { x, y: sites.yOf(site) + 0.6 * sites.step * stray(2) - 0.7 * height, width, height };
  }

  #kindAt(site: number, { kinds, chosenBy }: MarkStyle): number {
    const { canvas } = this, x = this.#sites.xOf(site), y = this.#sites.yOf(site);
    const chance = hashAt(site, 0, 4);
    switch (chosenBy) {
      case "height":
        return canvas.lookAt(x, y) === "snow" ? 2 : this.#peakAt(site) > SNOWLINE ? 1 : 0;
      case "cold": {
        const south = canvas.origin ? 0.5 : y / canvas.map.height;
        const cold = 0.42 - south + 1.3 * (this.#elevationAt(site) - 0.13);
        return cold + 0.2 * this.#noiseAt(site, 11) + 0.16 * (chance - 0.5) > 0 ? 1 : 0;
      }
      case "inset":
        return this.#sites.insets[site] > 0.9 ? 1 : 0;
      default:
        return Math.floor(chance * kinds.length);
    }
  }

  /** Whether a mark stands off the ground that is kept bare, and out of the clearings. */
  #fits(look: Look, { x, y, width, height }: Box): boolean {
    const isBare = (across: number): boolean => {
      const under = this.canvas.lookAt(x + across * width, y + height + 0.2);
      return under !== look && KEPT_BARE.includes(under);
    };
    const body = { x: x + width / 4, y: y + 0.3 * height, width: width / 2, height: 0.6 * height };
    return this.#sites.greatestIn(body, this.#isCleared) === 0 &&
      !isBare(0.05) && !isBare(0.5) && !isBare(0.95);
  }

  /** Takes the sites in an ellipse round a mark. */
  #claim(middle: number, width: number, { spacing }: MarkStyle): void {
    const sites = this.#sites,
      { items, step } = sites,
      x = sites.xOf(middle),
      y = sites.yOf(middle);
    const stretch = width / Math.sqrt(this.#densityByItem[items[middle]]);
    const across = spacing[0] * stretch, down = spacing[1] * stretch;
    const range = sites.rangeUnder({
      x: x - across,
      y: y - down,
      width: 2 * across,
      height: 2 * down,
    });
    for (let row = range.top; row <= range.bottom; row++) {
      const v = ((row + 0.5) * step - y) / down;
      for (let column = range.left; column <= range.right; column++) {
        const u = ((column + 0.5) * step - x) / across, site = row * sites.width + column;
        // Other ground is left more room, so that a copse among hills still has its trees.
        if (u * u + v * v < (items[site] === items[middle] ? 1 : 0.3)) this.#isTaken[site] = 1;
      }
    }
  }
}

/** For each legend item, its sites that have its least inset, each taken by its chance. */
function sitesWhere(
  items: Int32Array,
  insets: Float32Array,
  leastInsets: Float64Array,
  chances: Float64Array,
): number[][] {
  const sitesByItem = Array.from(chances, (): number[] => []);
  for (let site = 0; site < items.length; site++) {
    const item = items[site];
    if (insets[site] < leastInsets[item] || hashAt(site, 0, 6) >= chances[item]) continue;
    sitesByItem[item].push(site);
  }
  return sitesByItem;
}
