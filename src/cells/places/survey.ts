// How well a cell suits each kind of place. Only the ground near a cell counts, so that an edit to
// the map changes nothing far from it.
import type { Ground, Look } from "../../art/ground.ts";
import { clamp } from "../../core/math.ts";
import { cellsToFrame, featureScale } from "../../grid/fields.ts";
import { cellAt, type Point, type Size } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { terrainAt } from "../lookup.ts";
import type { Setting } from "../names/mod.ts";
import { isTown } from "../terrains.ts";
import type { Course } from "../world/courses.ts";
import { LAKE, LAND, SEA, watersOf } from "../world/waters.ts";
import { isSettlement } from "./kinds.ts";

/** In tenths. A terrain with no look is as good as a plain. */
const FERTILITY: Partial<Record<Look, number>> = {
  water: 6,
  sand: 2,
  marsh: 3,
  forest: 6,
  hills: 5,
  mountain: 0,
  snow: 0,
  rock: 0,
};
/** How willingly people build on each look. */
const BUILDABILITY: Partial<Record<Look, number>> = {
  town: 4,
  forest: 0.85,
  hills: 0.75,
  marsh: 0.3,
  mountain: 0.1,
  snow: 0.1,
};
/** What a full-grown river adds to the fertility of its banks, and of its last cell. */
const BANK = 1, CONFLUENCE = 1.4, MOUTH = 1.3;
/** In spans: a river is full-grown after this length. */
const GROWN_RIVER = 25;

/** The unit for distances between places: one cell on a map of the usual size. */
export function spanOf(size: Size): number {
  return featureScale(size) / featureScale({ width: 64, height: 48 });
}

/** Whether this is a cave, a dungeon or a town's streets, where a place is no village. */
export function isIndoors({ legend, cells }: Ground): boolean {
  const counts = new Int32Array(legend.length);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;
  let built = 0, open = 0;
  legend.forEach(({ look, cost }, item) => {
    if (look === "floor" || look === "building") built += counts[item];
    else if (cost !== null) open += counts[item];
  });
  return built > open / 10 || isTown({ legend });
}

/** How far a settlement may lie from the sea and still be a harbour. */
export function harbourReach(size: Size): number {
  return Math.max(1, Math.round(1.3 * spanOf(size)));
}

export class Survey {
  readonly span: number;
  readonly #fertility: SummedArea;
  readonly #water: SummedArea;
  readonly #sea: SummedArea;
  readonly #peaks: SummedArea;
  /** What rivers add to each cell's worth; negative in a river's own cells. */
  readonly #watered: Float32Array;
  /** Half the width of a place's mark, which should stand on dry, level ground. */
  readonly #footprint: number;
  /** How near the water a place on its shore lies, and how near anything else that counts. */
  readonly #shore: number;
  readonly #reach: number;

  constructor(readonly ground: Ground, rivers: readonly Course[]) {
    const totalsOf = (valueOf: (look: Look) => number): SummedArea =>
      new SummedArea(
        ground,
        ground.cells,
        ground.legend.map(({ look = "plain" }) => valueOf(look)),
      );
    this.span = spanOf(ground);
    this.#footprint = Math.round(0.9 * this.span);
    this.#shore = harbourReach(ground);
    this.#reach = this.#shore + 1;
    this.#fertility = totalsOf((look) => FERTILITY[look] ?? 10);
    this.#water = totalsOf((look) => Number(look === "water"));
    this.#peaks = totalsOf((look) => Number(look === "mountain" || look === "snow"));
    this.#sea = new SummedArea(
      ground,
      watersOf(ground),
      [LAND, LAKE, SEA].map((it) => +(it === SEA)),
    );
    this.#watered = this.#wateredBy(rivers);
  }

  /** Above 0, and about 1 for an ordinary site. */
  appeal(at: Point, kind: string | undefined): number {
    const room = this.#room(at), look = this.#lookAt(at);
    if (isSettlement({ kind })) {
      const suitsKind = kind === "port" && !this.isCoastal(at) ? 0.001 : 1;
      return room * suitsKind * (BUILDABILITY[look] ?? 1) * this.#worth(at);
    }
    const peaks = this.#peaks.meanAround(at, this.#reach);
    const isAmidPeaks = look === "mountain" || look === "snow";
    switch (kind) {
      case "cave":
        return room * (isAmidPeaks ? 0.2 : 0.1 + Math.min(peaks, 0.3) * 5 + +(look === "hills"));
      case "tower":
        return room * (isAmidPeaks ? 0.1 : 1.5 - this.#shelter(at) + +(look === "hills") / 2);
      case "ruin":
        return room * (isAmidPeaks ? 0.1 : 1.6 - this.#fertilityAt(at) - peaks / 2);
      default:
        return 1;
    }
  }

  isCoastal(at: Point): boolean {
    return this.#sea.meanAround(at, this.#shore) > 0;
  }

  settingOf(at: Point): Setting {
    const isByRiver = this.#watered[cellAt(this.ground, at)] !== 0, look = this.#lookAt(at);
    if (this.#sea.meanAround(at, this.#reach) > 0) return isByRiver ? "mouth" : "coast";
    if (isByRiver) return "river";
    if (this.#water.meanAround(at, this.#reach) > 0) return "lake";
    if (this.#peaks.meanAround(at, this.#reach) > 0) return "mountain";
    return look === "forest" || look === "hills" || look === "marsh" ? look : "plain";
  }

  #lookAt(at: Point): Look {
    return terrainAt(this.ground, at).look ?? "plain";
  }

  #fertilityAt(at: Point): number {
    return this.#fertility.meanAround(at, Math.round(2.5 * this.span)) / 10;
  }

  /** From 0 on a headland to 1 inland. The head of a bay has about 0.8. */
  #shelter(at: Point): number {
    return 1 - this.#water.meanAround(at, Math.round(4 * this.span));
  }

  #worth(at: Point): number {
    const isOnShore = this.#water.meanAround(at, this.#shore) > 0;
    const harbour = isOnShore ? 1.6 * clamp(this.#shelter(at) - 0.5, 0, 0.35) : 0;
    const river = Math.max(0, this.#watered[cellAt(this.ground, at)]);
    const crowding = 1 + 12 * this.#peaks.meanAround(at, this.#reach);
    // The coast has so many sites that, unchecked, it would leave no room for any inland.
    const isExposed = this.#sea.meanAround(at, Math.round(3 * this.span)) > 0;
    const worth = 0.4 + 0.7 * this.#fertilityAt(at) + harbour + river;
    return worth * (isExposed ? 0.55 : 1) / crowding;
  }

  /** Less than 1 where a mark would stand in water, or its name fall off the map. */
  #room(at: Point): number {
    const cell = cellAt(this.ground, at), margin = 0.5 + cellsToFrame(this.ground, cell);
    const isWet = this.#watered[cell] < 0 || this.#water.meanAround(at, this.#footprint) > 0.25;
    return Math.min(1, margin / (5 * this.span)) * (isWet ? 0.3 : 1);
  }

  #wateredBy(rivers: readonly Course[]): Float32Array {
    const { width, height } = this.ground, watered = new Float32Array(width * height);
    const spread = (point: Point, radius: number, worth: number): void => {
      const x = Math.floor(point[0]), y = Math.floor(point[1]);
      const left = Math.max(0, x - radius), right = Math.min(width - 1, x + radius);
      for (let row = Math.max(0, y - radius); row <= Math.min(height - 1, y + radius); row++) {
        for (let cell = row * width + left; cell <= row * width + right; cell++) {
          if (worth < 0 || watered[cell] >= 0 && watered[cell] < worth) watered[cell] = worth;
        }
      }
    };
    for (const { points, widths, into } of rivers) {
      let length = 0;
      const growth = (): number => clamp(length / (GROWN_RIVER * this.span), 0.1, 1);
      points.forEach((point, index) => {
        if (index > 0) length += distanceBetween(points[index - 1], point);
        // The wider the river, the further back a mark must stand to leave it in sight.
        const bed = Math.floor(0.6 * this.span + widths[index]);
        spread(point, bed + this.#footprint, BANK * growth());
        spread(point, bed, -1);
      });
      spread(points.at(-1)!, this.#reach + 1, (into === null ? MOUTH : CONFLUENCE) * growth());
    }
    return watered;
  }
}

/** A summed-area table, which gives the mean of a value over any square in four look-ups. */
class SummedArea {
  readonly #width: number;
  readonly #height: number;
  readonly #sums: Int32Array;

  constructor({ width, height }: Size, cells: ArrayLike<number>, valueByItem: readonly number[]) {
    const sums = this.#sums = new Int32Array((width + 1) * (height + 1));
    this.#width = width;
    this.#height = height;
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0, row = 0, at = (y + 1) * (width + 1) + 1; x < width; x++, at++) {
        row += valueByItem[cells[cell++]];
        sums[at] = sums[at - width - 1] + row;
      }
    }
  }

  meanAround(at: Point, radius: number): number {
    const width = this.#width, height = this.#height, sums = this.#sums, stride = width + 1;
    const x = at[0], y = at[1];
    const left = Math.max(0, x - radius), right = Math.min(width, x + radius + 1);
    const top = Math.max(0, y - radius), bottom = Math.min(height, y + radius + 1);
    const sum = sums[bottom * stride + right] - sums[bottom * stride + left] -
      sums[top * stride + right] + sums[top * stride + left];
    return sum / ((right - left) * (bottom - top));
  }
}
