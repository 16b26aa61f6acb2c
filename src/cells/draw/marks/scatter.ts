import type { Look } from "../../../art/ground.ts";
import { clamp } from "../../../core/math.ts";
import { Random } from "../../../core/random.ts";
import type { Box } from "../../../grid/box.ts";
import { hashAt, noiseAt } from "../../../grid/noise.ts";
import type { MapCanvas } from "../canvas.ts";
import { type Mark, paintsAmong } from "./paint.ts";
import { patternsByItem } from "./patterns.ts";
import { Sites } from "./sites.ts";
import { glyphsOf, SPECIES, type Species } from "./species.ts";

/** How much wider a mark grows for each cell that it stands further within its ground. */
const GROWTH = 1.45;
/** Thin enough for a pattern to show between the marks. */
const PATTERNED_DENSITY = 0.25;
/** What no mark of another look may stand on. */
const KEPT_BARE: readonly (Look | undefined)[] = ["water", "road", "wall", "rock", "building"];

/** Trees, hills and the rest, from the back to the front. None stands in any of `clearings`. */
export function scatterMarks(
  canvas: MapCanvas,
  clearings: readonly Box[],
  density: number,
): Mark[] {
  const marked = canvas.items(({ look }) => look !== undefined && look in SPECIES);
  if (marked.length === 0 || density === 0) return [];
  const nursery = new Nursery(canvas, clearings, density);
  for (const [look, species] of Object.entries(SPECIES) as [Look, Species][]) {
    const isTooSlight = !canvas.isFine && !canvas.isInked && species.height === 0;
    if (!isTooSlight) nursery.sow(look, species);
  }
  return nursery.stacked();
}

function pick<Item>(items: readonly Item[], chance: number): Item {
  return items[Math.floor(chance * items.length)];
}

class Nursery {
  readonly #sites: Sites;
  readonly #isTaken: Uint8Array;
  readonly #isCleared: Uint8Array;
  readonly #densityByItem: number[];
  readonly #marks: (Mark & { box: Box })[] = [];

  constructor(readonly canvas: MapCanvas, clearings: readonly Box[], density: number) {
    this.#sites = new Sites(canvas);
    this.#isTaken = new Uint8Array(this.#sites.items.length);
    this.#isCleared = new Uint8Array(this.#sites.items.length);
    const patterns = patternsByItem(canvas);
    this.#densityByItem = canvas.map.legend.map((_, item) =>
      patterns.has(item) ? density * PATTERNED_DENSITY : density
    );
    for (const box of clearings) this.#sites.within(box, (site) => this.#isCleared[site] = 1);
  }

  /** Throws darts at the ground of one look, keeping each that lands clear of those before it. */
  sow(look: Look, species: Species): void {
    const { canvas } = this;
    const paintsByItem = new Map(
      canvas.itemsThatLook(look).map((
        item,
      ) => [item, paintsAmong(canvas, look, canvas.fills[item])]),
    );
    if (paintsByItem.size === 0) return;
    const glyphs = glyphsOf(species);
    for (const site of this.#candidates(look, species)) {
      if (this.#isTaken[site]) continue;
      const box = this.#boxAt(site, species);
      if (!this.#fits(look, box)) continue;
      this.#claim(site, box.width, species);
      const variants = glyphs[this.#kindAt(site, species)];
      this.#marks.push({
        glyph: pick(variants, hashAt(site, 0, 3)),
        x: box.x + box.width / 2,
        y: box.y + box.height,
        width: box.width,
        paints: pick(paintsByItem.get(this.#sites.items[site])!, hashAt(site, 0, 5)),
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

  #candidates(look: Look, species: Species): number[] {
    const { items, insets } = this.#sites, { legend } = this.canvas.map;
    const sites: number[] = [];
    for (let site = 0; site < items.length; site++) {
      if (legend[items[site]].look === look && insets[site] >= species.inset) sites.push(site);
    }
    new Random("", look).shuffle(sites);
    if (!species.onHighGround) return sites;
    // The greatest peaks go first, or foothills would leave them no room.
    return sites.sort((a, b) => this.#widthAt(b, species) - this.#widthAt(a, species));
  }

  #widthAt(site: number, { widths: [least, most], inset }: Species): number {
    const width = least + GROWTH * (this.#sites.insets[site] - inset);
    return Math.min(width, most) * this.canvas.markScale;
  }

  /** The room for a mark on a site, a little out of line and out of size with its neighbours. */
  #boxAt(site: number, species: Species): Box {
    const sites = this.#sites;
    const stray = (salt: number): number => hashAt(site, 0, salt) - 0.5;
    const width = this.#widthAt(site, species) * (1 + 0.26 * stray(0));
    const height = species.height * width;
    const x = sites.xOf(site) + 0.6 * sites.step * stray(1) - width / 2;
    return { x, y: sites.yOf(site) + 0.6 * sites.step * stray(2) - 0.7 * height, width, height };
  }

  #kindAt(site: number, species: Species): number {
    const { kinds, onHighGround, widths } = species, { markScale } = this.canvas;
    if (onHighGround) return this.#widthAt(site, species) > 0.62 * widths[1] * markScale ? 1 : 0;
    const span = 11 * markScale;
    const patch = noiseAt(this.#sites.xOf(site) / span, this.#sites.yOf(site) / span, 9);
    return clamp(Math.round(2.5 * patch + hashAt(site, 0, 4) - 0.2), 0, kinds.length - 1);
  }

  /** Whether a mark keeps its feet dry, and its body out of the clearings. */
  #fits(look: Look, { x, y, width, height }: Box): boolean {
    const isBare = (across: number): boolean => {
      const under = this.canvas.lookAt(x + across * width, y + height + 0.2);
      return under !== look && KEPT_BARE.includes(under);
    };
    let isClear = !isBare(0.05) && !isBare(0.5) && !isBare(0.95);
    const body = {
      x: x + width / 5,
      y: y + 0.4 * height,
      width: 0.6 * width,
      height: 0.6 * height,
    };
    this.#sites.within(body, (site) => isClear &&= !this.#isCleared[site]);
    return isClear;
  }

  #claim(middle: number, width: number, { spacing }: Species): void {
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
