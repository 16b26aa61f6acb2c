// The places of a town: where they are, and what they are called.
import type { Ground, Look } from "../../art/ground.ts";
import { turnsOf } from "../../core/math.ts";
import { Random } from "../../core/random.ts";
import { eachNeighbour } from "../../grid/directions.ts";
import { cellAt, type Point, pointOf } from "../../grid/grid.ts";
import { distanceBetween } from "../../grid/polyline.ts";
import { findRegions } from "../../grid/regions.ts";
import { middlemostOf } from "../lookup.ts";
import { itemsWhere } from "../terrains.ts";
import { spanOf } from "./survey.ts";

const WINDS = "East South-East South South-West West North-West North North-East".split(" ");
const TRADES = ("Bakers Brewers Chandlers Coopers Cutlers Drapers Dyers Fletchers Fullers " +
  "Glovers Masons Mercers Potters Saddlers Salters Smiths Tanners Weavers").split(" ");
const WAYS = "Row Lane Street Close Yard".split(" ");
const EPITHETS = "Black Blind Copper Crooked Golden Green Laughing Old Silver Sleeping".split(" ");
const SIGNS = "Badger Bell Boar Crown Goose Hart Heron Kettle Lantern Otter Ram Wheel".split(" ");
/** In cells, on a map of the usual size: how far apart the usual places stand. */
const USUAL_GAP = 10;
/** No more corners than this are weighed, however large the town. */
const MOST_CORNERS = 1500;

/**
 * The market, the gates, the bridges and the quay, and then street corners, each as far as it can
 * be from those before it. The first `fitting` of them suit the map.
 */
export function townSites(
  ground: Ground,
  key: string,
): { sites: { at: Point }[]; fitting: number } {
  const span = spanOf(ground), [street, ...quays] = itemsLike(ground, "road");
  const chosen = middlesOf(ground, itemsLike(ground, "market"));
  const gapAt = (at: Point): number => Math.min(...chosen.map((it) => distanceBetween(it, at)));
  const landmarks = [
    ...middlesOf(ground, quays).slice(0, 1),
    ...middlesOf(ground, itemsLike(ground, "bridge").slice(0, 1)),
    ...middlesOf(ground, itemsLike(ground, "door")),
  ];
  for (const at of landmarks) if (gapAt(at) > 3 * span) chosen.push(at);
  let fitting = chosen.length;
  const corners = new Random(key, "corners").shuffle(builtUpCells(ground, street))
    .slice(0, MOST_CORNERS).map((cell) => pointOf(ground, cell));
  let gaps = corners.map(gapAt);
  for (let gap; (gap = Math.max(0, ...gaps)) >= 2;) {
    const at = corners[gaps.indexOf(gap)];
    chosen.push(at);
    if (gap >= USUAL_GAP * span * Math.sqrt(span)) fitting++;
    gaps = gaps.map((old, corner) => Math.min(old, distanceBetween(at, corners[corner])));
  }
  return { sites: chosen.map((at) => ({ at })), fitting };
}

/** The form of a name that suits a cell, where an asterisk stands for a made-up word. */
export function townNameForm(ground: Ground, at: Point, random: Random, isRetry: boolean): string {
  const item = ground.cells[cellAt(ground, at)], { look } = ground.legend[item];
  const isFirstOfLook = look !== undefined && itemsLike(ground, look)[0] === item;
  if (look === "market") return "* Market";
  if (look === "bridge") return isFirstOfLook ? "* Bridge" : "* Pier";
  if (look === "road" && !isFirstOfLook) return "* Quay";
  if (look === "building" && !isFirstOfLook) return "* Temple";
  if (look === "field") return "* Farm";
  if (look === "forest") return "* Orchard";
  if (look === "plain") return "* Green";
  if (look === "door") {
    const turns = turnsOf(at[0] - ground.width / 2, at[1] - ground.height / 2);
    return isRetry ? "* Gate" : `${WINDS[Math.round(8 * (turns + 1)) % 8]} Gate`;
  }
  if (isRetry) return `* ${random.pick(WAYS)}`;
  return random.below(3) === 0
    ? `The ${random.pick(EPITHETS)} ${random.pick(SIGNS)}`
    : `${random.pick(TRADES)}’ ${random.pick(WAYS)}`;
}

function itemsLike({ legend }: Ground, look: Look): number[] {
  return itemsWhere(legend, (terrain) => terrain.look === look);
}

/** The most central cell of each patch of some terrains, from the largest patch. */
function middlesOf(ground: Ground, items: readonly number[]): Point[] {
  const patches = findRegions(ground, ground.legend.map((_, item) => items.includes(item)));
  return patches.bySize().map((patch) => middlemostOf(ground, patches.cellsOf(patch)));
}

/** The cells of a street that have houses on two sides. */
function builtUpCells(ground: Ground, street: number): number[] {
  const { cells, legend } = ground;
  return [...cells.keys()].filter((cell) => {
    if (cells[cell] !== street) return false;
    let houses = 0;
    eachNeighbour(ground, cell, (other) => houses += +(legend[cells[other]].look === "building"));
    return houses >= 2;
  });
}
