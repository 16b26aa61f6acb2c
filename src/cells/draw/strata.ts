// The ground is painted in strata, each over the last: land, floors, water, roads, rock and walls.
import type { Look } from "../../art/ground.ts";
import type { Paint, Path, PathBuilder } from "../../art/path.ts";
import { padded, type Ring, traceRings } from "../../grid/rings.ts";
import type { MapCanvas } from "./canvas.ts";
import {
  addLoop,
  type Curve,
  plainOutline,
  type Roughness,
  smoothOutline,
  squareOutline,
} from "./curves.ts";
import { SampledField } from "./field.ts";
import { isBasin, slanted } from "./masonry.ts";

const STRATA = ["land", "floor", "water", "road", "rock", "wall", "building"] as const;

type StratumName = typeof STRATA[number];

/** Masonry has square corners instead. */
const ROUGHNESS = {
  land: { bays: 0.24, crags: 0 },
  floor: { bays: 0.1, crags: 0 },
  water: { bays: 0.2, crags: 0.24 },
  road: { bays: 0.05, crags: 0, keepsBends: true },
  rock: { bays: 0.22, crags: 0.3 },
};

/** In cells: the widest islet or pond that a large map's depths take no notice of. */
const SPECK = 2;

/** The terrains of one stratum, and the ground that they cover together. */
export class Stratum {
  /** From the commonest, which is painted first. */
  readonly items: number[];
  readonly outlines: Curve[];
  /** For each legend item: 0 below this stratum, 1 within it, and 2 above it. */
  readonly #levels: number[];
  readonly #roughness?: Roughness;
  #path?: PathBuilder;

  constructor(readonly canvas: MapCanvas, readonly name: StratumName) {
    const hasWater = canvas.itemsThatLook("water").length > 0;
    const levelOf = (look?: Look): number => {
      // Water runs on beneath a bridge, and a road runs up onto it.
      if (look === "bridge" && name === "road") return 2;
      // Houses stand back a little from their cells' sides, so nothing can be tucked under them.
      if (look === "building" && name === "road") return 0;
      const own = look === "bridge" ? (hasWater ? "water" : "floor") : stratumOf(look);
      return 1 + Math.sign(STRATA.indexOf(own) - STRATA.indexOf(name));
    };
    this.#levels = canvas.map.legend.map(({ look }) => levelOf(look));
    this.items = canvas.items(({ look }) =>
      levelOf(look) === 1 && look !== "bridge" && look !== "door"
    );
    const isSquare = name === "wall" || name === "building" ||
      (name === "floor" && canvas.itemsThatLook("rock").length === 0);
    this.#roughness = isSquare ? undefined : ROUGHNESS[name];
    const isTraced = name !== "land" && this.items.length > 0;
    this.outlines = isTraced ? this.#trace(this.#levels, 1)[1] : [];
  }

  /** The whole stratum as one path, moved `shift` to the south-east. */
  outline(paint: Paint, shift: number = 0): Path[] {
    const whole = { sharp: this.#roughness === undefined, ...paint };
    if (shift === 0) return (this.#path ??= this.#pathOf(this.outlines)).painted(whole);
    const shifted = this.outlines.map(({ xs, ys, sharp }) => (
      { xs: xs.map((x) => x + shift), ys: ys.map((y) => y + shift), sharp }
    ));
    return this.#pathOf(shifted).painted(whole);
  }

  /** The commonest terrain over the whole stratum, then each of the others over its own cells. */
  regions(paintOf: (item: number) => Paint): Path[] {
    if (this.items.length === 0) return [];
    const [base, ...others] = this.items;
    return [...this.outline(paintOf(base)), ...this.patches(others, paintOf)];
  }

  /** Some of the stratum's terrains, each over its own cells. */
  patches(items: readonly number[], paintOf: (item: number) => Paint): Path[] {
    if (items.length === 0) return [];
    const ranks = this.#levels.map((level) => level === 2 ? items.length + 1 : 0);
    items.forEach((item, index) => ranks[item] = index + 1);
    const outlinesByRank = this.#trace(ranks, items.length);
    return items.flatMap((item) =>
      this.#pathOf(outlinesByRank[ranks[item]]).painted(paintOf(item))
    );
  }

  /** The distance from the stratum's edge: positive within it. */
  depths(step: number): SampledField {
    const { canvas } = this;
    const field = new SampledField(canvas.map, step);
    const holds = (x: number, y: number): boolean => this.#levels[canvas.itemAt(x, y)] === 1;
    if (canvas.isFine) return field.measure(this.outlines, holds);
    // On a large map, shallows round every speck of land would leave no open sea.
    const isAround = (x: number, y: number): boolean =>
      [-SPECK, SPECK].every((dx) => [-SPECK, SPECK].every((dy) => holds(x + dx, y + dy)));
    const shores = this.outlines.filter(({ xs, ys }) => Math.max(rangeOf(xs), rangeOf(ys)) > SPECK);
    return field.measure(shores, (x, y) => holds(x, y) || isAround(x, y));
  }

  #trace(rankByItem: number[], mostRank: number): Curve[][] {
    const { map } = this.canvas, grid = padded(map, (cell) => rankByItem[map.cells[cell]]);
    const outlinesByRank = Array.from({ length: mostRank + 1 }, (): Curve[] => []);
    for (const ring of traceRings(grid, 1, mostRank)) {
      // A hole that later paint will fill need not be cut.
      const isCovered = ring.isHole && ring.beyond.every((rank) => rank > ring.label);
      if (!isCovered || !this.#roughness) outlinesByRank[ring.label].push(this.#outlineOf(ring));
    }
    return outlinesByRank;
  }

  #outlineOf(ring: Ring): Curve {
    if (this.name === "wall") return slanted(this.canvas, squareOutline(ring, -1));
    if (!this.#roughness || this.name === "water" && isBasin(this.canvas, ring)) {
      return squareOutline(ring, -1);
    }
    return this.canvas.isFine
      ? smoothOutline(ring, this.#roughness)
      : plainOutline(ring, this.#roughness);
  }

  #pathOf(outlines: readonly Curve[]): PathBuilder {
    return outlines.reduce(addLoop, this.canvas.path());
  }
}

/** The quiet line that parts two terrains in an inked theme. */
export function dotted({ theme, pen }: MapCanvas): Paint {
  return { stroke: theme.ink, strokeWidth: 0.06 * pen, dash: [0.01 * pen, 0.22 * pen] };
}

function rangeOf(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
}

function stratumOf(look?: Look): StratumName {
  return look === "door" ? "floor" : STRATA.find((name) => name === look) ?? "land";
}
