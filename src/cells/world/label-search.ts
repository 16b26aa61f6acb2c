// Finds room for one name. It is tried on many arcs near its line, and takes the one that hides
// least and touches no other name, symbol, line or shore.
import { clamp, cosOfTurns, hypot, sinOfTurns } from "../../core/math.ts";
import type { Arc } from "../../draw/scene.ts";
import type { Point } from "../../grid/grid.ts";
import { distanceBetween, lengthOf, spaceEvenly, turn } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import type { Clearance } from "./clearance.ts";
import { isWithin, type RealmOutline } from "./outlines.ts";

/** What a name must keep off. */
export interface Obstacles {
  canvas: MapCanvas;
  /** Other names and symbols, which it never touches. */
  symbols: Clearance;
  /** Rivers, roads, borders and shores, which it crosses only at `CROSSING_COST`. */
  lines: Clearance;
}

/** A name at one size, and what it asks of its room. */
export interface SizedName {
  size: number;
  length: number;
  /** How far the middles of its letters keep from each sort of obstacle. */
  symbolGap: number;
  lineGap: number;
  /** What it costs to lie wholly on each legend item; Infinity where no letter may. */
  costByItem: Float64Array;
  /** What its middle must lie within. */
  outline?: RealmOutline;
}

export interface Placement extends Pick<Arc, "heading" | "bend"> {
  /** The middle of the name. */
  at: Point;
  cost: number;
}

/** How a name may lie across an area. */
export interface NamedArea {
  /** It is centred within `reach` of this line. */
  line: Point[];
  reach: number;
  /** What it costs to lie as far from the line's middle as it may. */
  strayCost: number;
  /** In turns. */
  slopes: readonly number[];
  /** 1 for an arch, -1 for a bowl, and 0 for a straight line. */
  arches: readonly number[];
  /** A further test, of a position and a point of the line that is within its reach. */
  allows?: (at: Point, point: Point) => boolean;
}

/** For each point of a name that lies on a line. It is more than any pays that may be left out. */
export const CROSSING_COST = 7;
/** In ems: how far letters reach from their middles, and how far apart a name is tested. */
export const LETTER_RADIUS = 0.46;
const PROBE_GAP = 0.5;
/** The angle, in radians, that a name bends through: as a rule, and at most. */
const USUAL_BEND = 0.55, MOST_BEND = 1.1;

/** Keeps the cheapest placement that it is shown, if any costs less than `limit`. */
export class LabelSearch {
  best: Placement | undefined;
  /** How far along the name each test is made. The ends come first, as they fail most often. */
  readonly #probes: number[] = [];
  /** How far the middle of a letter keeps from the frame. */
  readonly #margin: number;

  constructor(readonly obstacles: Obstacles, readonly lettering: SizedName, public limit: number) {
    const { size, length } = lettering, half = Math.max(0, length - size * LETTER_RADIUS) / 2;
    for (let count = Math.ceil(half / size / PROBE_GAP), at = count; at > 0; at--) {
      this.#probes.push(-half * at / count, half * at / count);
    }
    this.#probes.push(0);
    this.#margin = LETTER_RADIUS * size + 0.8 * obstacles.canvas.unit;
  }

  /** Tries arcs that follow a line, on both sides, at each of `gaps` from the best to the worst. */
  beside(line: Point[], gaps: readonly number[]): void {
    const { size, length } = this.lettering, whole = lengthOf(line);
    const points = spaceEvenly(line, Math.max(0.5 * size, whole / 60)), last = points.length - 1;
    const reach = clamp(Math.round(length / 2 / (whole / last)), 1, Math.ceil(0.25 * last));
    for (let at = reach; at + reach <= last; at++) {
      const a = points[at - reach], b = points[at], c = points[at + reach];
      const chord = distanceBetween(a, c), sense = c[0] < a[0] ? -1 : 1;
      if (chord === 0) continue;
      const dx = sense * (c[0] - a[0]) / chord, dy = sense * (c[1] - a[1]) / chord;
      const curvature = 2 * sense * turn(a, b, c) /
        (chord * distanceBetween(a, b) * distanceBetween(b, c) || 1);
      const bend = clamp(curvature, -MOST_BEND / length, MOST_BEND / length);
      const offCentre = 0.6 * Math.abs(at / last - 0.5), steepness = 0.5 * dy * dy;
      for (let rank = 0; rank < gaps.length; rank++) {
        const cost = offCentre + steepness + 0.2 * rank;
        for (let side = -1; side <= 1 && cost < this.limit; side += 2) {
          const x = b[0] - side * gaps[rank] * dy, y = b[1] + side * gaps[rank] * dx;
          if (!this.#mayCentre(x, y, cost)) continue;
          this.#try(x, y, dx, dy, bend, cost);
          // A name need not follow every wind of its line.
          this.#try(x, y, dx, dy, USUAL_BEND / length, cost + 0.4);
          this.#try(x, y, dx, dy, -USUAL_BEND / length, cost + 0.4);
        }
      }
    }
  }

  /** Tries arcs at several slopes, centred on points all over an area, from its middle outwards. */
  across(area: NamedArea): void {
    const { line, reach, strayCost, slopes, arches } = area, { size, length } = this.lettering;
    const headings = slopes.map((slope): Point => [cosOfTurns(slope), sinOfTurns(slope)]);
    const middle = line[line.length >> 1], extent = reach + lengthOf(line) / 2;
    const spine = spaceEvenly(line, Math.max(size, extent / 12));
    const step = Math.max(0.55 * size, Math.sqrt(reach * extent) / 6.5);
    const last = 2 * Math.ceil(extent / step);
    for (let down = 0; down <= last; down++) {
      for (let across = 0; across <= last; across++) {
        const dx = step * outwards(across), dy = step * outwards(down);
        const x = middle[0] + dx, y = middle[1] + dy, stray = strayCost * hypot(dx, dy) / extent;
        if (stray >= this.limit) break;
        if (!this.#mayCentre(x, y, stray) || !isInReach(area, spine, x, y)) continue;
        for (let way = 0; way < slopes.length; way++) {
          const heading = headings[way], cost = stray + 4 * Math.abs(slopes[way]);
          for (let arch = 0; arch < arches.length; arch++) {
            this.#try(x, y, heading[0], heading[1], arches[arch] * USUAL_BEND / length, cost);
          }
        }
      }
    }
  }

  #mayCentre(x: number, y: number, cost: number): boolean {
    return cost + this.#costAt(x, y) < this.limit;
  }

  /** Tries the arc whose middle is at `x`, `y`, where it heads along `dx`, `dy`. */
  #try(x: number, y: number, dx: number, dy: number, bend: number, cost: number): void {
    const probes = this.#probes, { outline } = this.lettering;
    for (let probe = 0; probe < probes.length && cost < this.limit; probe++) {
      // The first terms of sine and cosine, which are close enough for so slight a bend.
      const along = probes[probe], angle = bend * along;
      const ahead = along * (1 - angle * angle / 6), aside = along * angle / 2;
      cost += this.#costAt(x + ahead * dx - aside * dy, y + ahead * dy + aside * dx);
    }
    if (cost >= this.limit || outline && !isWithin(outline, [x, y])) return;
    this.best = { at: [x, y], heading: [dx, dy], bend, cost: this.limit = cost };
  }

  /** What one probe pays, or Infinity if that alone reaches the limit. */
  #costAt(x: number, y: number): number {
    const { canvas, symbols, lines } = this.obstacles, { width, height } = canvas.frame;
    const { symbolGap, lineGap, costByItem } = this.lettering, margin = this.#margin;
    if (x < margin || y < margin || x > width - margin || y > height - margin) return Infinity;
    let cost = costByItem[canvas.map.cells[(y | 0) * width + (x | 0)]] / this.#probes.length;
    if (cost < this.limit && lines.at(x, y) < lineGap) cost += CROSSING_COST;
    return cost < this.limit && symbols.at(x, y) >= symbolGap ? cost : Infinity;
  }
}

/** 0, -1, 1, -2, 2 and so on. */
function outwards(rank: number): number {
  return rank % 2 === 0 ? rank / 2 : -(rank + 1) / 2;
}

function isInReach({ reach, allows }: NamedArea, spine: Point[], x: number, y: number): boolean {
  for (let at = 0; at < spine.length; at++) {
    const dx = spine[at][0] - x, dy = spine[at][1] - y;
    if (dx * dx + dy * dy <= reach * reach && (!allows || allows([x, y], spine[at]))) return true;
  }
  return false;
}
