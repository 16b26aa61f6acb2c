// Scatters marks over the ground: trees in the woods, peaks on the ranges, waves on the open sea.
import type { Look } from "../../art/ground.ts";
import { clamp, lerp } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import type { Layer } from "../../draw/scene.ts";
import { type Box, grow, stepsFrom } from "../../grid/box.ts";
import { distancesToBorder } from "../../grid/distance.ts";
import { featureScale } from "../../grid/fields.ts";
import type { Point } from "../../grid/grid.ts";
import { hashAt, noiseAt } from "../../grid/noise.ts";
import { valueAt } from "../../grid/raster.ts";
import { elevationOf } from "../ground/elevation.ts";
import type { MapCanvas } from "./canvas.ts";
import { glyphsOf, MARK_STYLES, type MarkStyle } from "./glyphs.ts";
import { type Mark, paintMarks, paintVariants, patternMarks, patternsByItem } from "./marks.ts";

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
  ].filter(({ x, y }) => !within || stepsFrom(within, [Math.floor(x), Math.floor(y)]) === 0);
  return { name: "marks", shapes: paintMarks(marks, () => canvas.path()) };
}

/** Marks share a large map's bytes with its ground, so they thin out where that is busy. */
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

class Scatterer {
  readonly #sites: Lattice;
  readonly #isTaken: Uint8Array;
  readonly #isCleared: Uint8Array;
  readonly #densityByItem: number[];
  /** On a small map, peaks as large as its trees call for would bury it. */
  readonly #peakScale: number;
  #elevation?: Float32Array;
  readonly #marks: (Mark & { box: Box })[] = [];

  constructor(readonly canvas: MapCanvas, clearings: readonly Box[], density: number) {
    this.#sites = new Lattice(canvas);
    this.#peakScale = Math.min(
      canvas.markScale,
      Math.max(1.1 * featureScale(canvas.map), canvas.unit / 2.6),
    );
    this.#isTaken = new Uint8Array(this.#sites.items.length);
    this.#isCleared = new Uint8Array(this.#sites.items.length);
    const patterns = patternsByItem(canvas);
    this.#densityByItem = canvas.map.legend.map((_, item) =>
      patterns.has(item) ? density * PATTERNED_DENSITY : density
    );
    for (const box of clearings) this.#sites.within(box, (site) => this.#isCleared[site] = 1);
  }

  /** Tries one look's sites in a random order, and keeps each that is clear of the earlier marks. */
  scatter(look: Look, style: MarkStyle): void {
    const { canvas } = this;
    const paintsByItem = new Map(
      canvas.itemsThatLook(look).map((item) => [item, paintVariants(canvas, look, item)]),
    );
    if (paintsByItem.size === 0) return;
    const glyphs = glyphsOf(style);
    for (const site of this.#candidates(look, style)) {
      if (this.#isTaken[site]) continue;
      const wanted = this.#widthAt(site, style), least = style.widths[0] * canvas.markScale;
      // A peak that has no room beside a river or a name is drawn smaller, and not left out.
      const box = (wanted > 1.5 * least ? [wanted, 0.7 * wanted, least] : [wanted])
        .map((width) => this.#boxAt(site, width, style)).find((box) => this.#fits(look, box));
      if (!box) continue;
      this.#claim(site, box.width, style);
      const kind = this.#kindAt(site, style), paints = paintsByItem.get(this.#sites.items[site])!;
      this.#marks.push({
        glyph: pick(glyphs[kind], hashAt(site, 0, 3)),
        x: box.x + box.width / 2,
        y: box.y + box.height,
        width: box.width,
        paints: pick(paints[kind] ?? paints[0], hashAt(site, 0, 5)),
        level: 0,
        box,
      });
    }
  }

  /** Gives each mark the lowest level that is above all the marks that it stands in front of. */
  stacked(): Mark[] {
    const nextLevels = new Uint16Array(this.#isTaken.length);
    this.#marks.sort((a, b) => a.y - b.y);
    for (const mark of this.#marks) {
      if (mark.box.height === 0) continue;
      mark.level = 1;
      this.#sites.within(mark.box, (site) => mark.level = Math.max(mark.level, nextLevels[site]));
      this.#sites.within(mark.box, (site) => nextLevels[site] = mark.level + 1);
    }
    return this.#marks;
  }

  #candidates(look: Look, style: MarkStyle): number[] {
    const { items, insets } = this.#sites, { legend } = this.canvas.map;
    const sites: number[] = [];
    for (let site = 0; site < items.length; site++) {
      if (legend[items[site]].look === look && insets[site] >= style.inset) sites.push(site);
    }
    new Random("", look).shuffle(sites);
    if (style.chosenBy !== "height" && style.chosenBy !== "inset") return sites;
    // The greatest go first, or the lesser would leave them no room.
    return sites.map((site) => ({ site, width: this.#widthAt(site, style) }))
      .sort((a, b) => b.width - a.width).map(({ site }) => site);
  }

  #widthAt(site: number, { widths: [least, most], inset, chosenBy }: MarkStyle): number {
    const width = chosenBy === "height"
      ? lerp(least, most, Math.max(0, (this.#peakAt(site) - FOOT) / (SUMMIT - FOOT)))
      : least + GROWTH * (this.#sites.insets[site] - inset);
    return Math.min(width, most) *
      (chosenBy === "height" ? this.#peakScale : this.canvas.markScale);
  }

  #elevationAt(site: number): number {
    const { map } = this.canvas, sites = this.#sites;
    return valueAt(
      { ...map, cells: this.#elevation ??= elevationOf(map) },
      sites.xOf(site),
      sites.yOf(site),
    );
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
    let isClear = !isBare(0.05) && !isBare(0.5) && !isBare(0.95);
    const body = {
      x: x + width / 4,
      y: y + 0.3 * height,
      width: width / 2,
      height: 0.6 * height,
    };
    this.#sites.within(body, (site) => isClear &&= !this.#isCleared[site]);
    return isClear;
  }

  #claim(middle: number, width: number, { spacing }: MarkStyle): void {
    const sites = this.#sites, x = sites.xOf(middle), y = sites.yOf(middle);
    const stretch = width / Math.sqrt(this.#densityByItem[sites.items[middle]]);
    const across = spacing[0] * stretch, down = spacing[1] * stretch;
    sites.within({ x: x - across, y: y - down, width: 2 * across, height: 2 * down }, (site) => {
      const u = (sites.xOf(site) - x) / across, v = (sites.yOf(site) - y) / down;
      // Other ground is left more room, so that a copse among hills still has its trees.
      if (u * u + v * v < (sites.items[site] === sites.items[middle] ? 1 : 0.3)) {
        this.#isTaken[site] = 1;
      }
    });
  }
}

/** Sites to a cell, each way, on a map of the usual size. */
const FINENESS = 3;
/** In cells. A larger mark stands for the ground around it, and not just the cell at its foot. */
const LARGEST_EXACT_MARK = 2.2;
/** The sites that count towards that, across and down. */
const AROUND = [-2, -1, 0, 1, 2], REACH = 2;
/** A landscape is known by its peaks and woods, even where they are less than half of it. */
const PROMINENCE: Partial<Record<Look, number>> = { mountain: 1.7, forest: 1.7 };

/** For each legend item, the one whose marks it bears: snow that lies on ranges is part of them. */
function standInsOf(canvas: MapCanvas): number[] {
  const { cells, legend } = canvas.map, [range] = canvas.itemsThatLook("mountain");
  const leads = legend.map(() => 0);
  for (let cell = 1; cell < cells.length; cell++) {
    if (cells[cell] === cells[cell - 1]) continue;
    leads[cells[cell]] += legend[cells[cell - 1]].look === "mountain" ? 1 : -1;
  }
  return legend.map(({ look }, item) => look === "snow" && leads[item] > 0 ? range : item);
}

/** A lattice of spots where a mark may stand, no larger for a huge map than for a middling one. */
class Lattice {
  /** From one site to the next, in cells. */
  readonly step: number;
  readonly width: number;
  readonly height: number;
  /** The legend item that each site stands for. */
  readonly items: Int32Array;
  /** From each site to the edge of its ground, in cells of a map of the usual size. */
  readonly insets: Float32Array;

  constructor(canvas: MapCanvas) {
    this.step = canvas.markScale / FINENESS;
    this.width = Math.ceil(canvas.map.width / this.step);
    this.height = Math.ceil(canvas.map.height / this.step);
    const standIns = standInsOf(canvas);
    const items = new Int32Array(this.width * this.height)
      .map((_, site) => standIns[canvas.itemAt(this.xOf(site), this.yOf(site))]);
    this.items = canvas.markScale > LARGEST_EXACT_MARK ? this.#prevailing(items, canvas) : items;
    this.insets = distancesToBorder(
      { width: this.width, height: this.height, cells: this.items },
      FINENESS,
    );
  }

  xOf(site: number): number {
    return (site % this.width + 0.5) * this.step;
  }

  yOf(site: number): number {
    return (Math.floor(site / this.width) + 0.5) * this.step;
  }

  /** Visits the sites whose own squares `box` touches. */
  within({ x, y, width, height }: Box, visit: (site: number) => void): void {
    const left = Math.max(0, Math.floor(x / this.step));
    const right = Math.min(this.width - 1, Math.floor((x + width) / this.step));
    const bottom = Math.min(this.height - 1, Math.floor((y + height) / this.step));
    for (let row = Math.max(0, Math.floor(y / this.step)); row <= bottom; row++) {
      for (let column = left; column <= right; column++) visit(row * this.width + column);
    }
  }

  /** The commonest item about each site, so that a range broken by passes is still a range. */
  #prevailing(items: Int32Array, { map: { legend } }: MapCanvas): Int32Array {
    const weights = legend.map(({ look }) => PROMINENCE[look ?? "plain"] ?? 1);
    const votes = new Float32Array(legend.length), { width, height } = this;
    const offsets = AROUND.flatMap((down) => AROUND.map((across) => down * width + across));
    const winners = items.slice(), voters = new Int32Array(offsets.length);
    for (let row = REACH; row < height - REACH; row++) {
      for (let column = REACH; column < width - REACH; column++) {
        const site = row * width + column;
        for (let near = 0; near < offsets.length; near++) {
          const item = voters[near] = items[site + offsets[near]];
          if ((votes[item] += weights[item]) > votes[winners[site]]) winners[site] = item;
        }
        for (let near = 0; near < voters.length; near++) votes[voters[near]] = 0;
      }
    }
    return winners;
  }
}
