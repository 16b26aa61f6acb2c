// Where secret doors can go in a finished map: into solid ground that has space for a room, or
// through a thin wall between places that are otherwise a long walk apart.
import type { Ground } from "../../art/ground.ts";
import { groupBy } from "../../core/group.ts";
import type { Random } from "../../core/random.ts";
import { type Box, boxOfPoints, cellsIn, encloses, grow, stepsFrom } from "../../grid/box.ts";
import { ahead, OUTWARD } from "../../grid/directions.ts";
import { cellAt, contains, type Point, pointOf } from "../../grid/grid.ts";
import { isSolid, openCellsOf, stepsFromCell } from "./find.ts";

export interface Secret {
  /** The door's cell, and then those of its passage and its room. */
  dug: Point[];
  room?: Box;
}

/** A wall cell, and the side on which a door in it would lead away from the open ground. */
interface DoorSite {
  at: Point;
  side: number;
}

/** The widths and depths that a hidden room may have. */
const SIZES = [[5, 5], [5, 3], [3, 5], [3, 4], [3, 3]];
/** For a map too crowded for any other secret. */
const CLOSETS = [[3, 2], [3, 1]];
/** In steps. Secrets keep this far from each other, and a short cut saves this much. */
const LEAST_GAP = 3, LEAST_SAVING = 12;
const LONGEST_PASSAGE = 4;
/** Every so many secrets are a short cut, if the map has one to offer. */
const SHORT_CUT_EVERY = 3;

/** The ground's cells with up to `count` secrets dug into them. */
export function digSecrets(
  ground: Ground,
  count: number,
  random: Random,
): { cells: number[]; secrets: Secret[] } {
  const { legend } = ground, cells = ground.cells.slice(), open = openCellsOf(ground);
  const dug = { ...ground, cells }, secrets: Secret[] = [];
  const isPlain = (item: number): boolean =>
    legend[item].cost !== null && !isSolid(legend[item]) &&
    legend[item].look !== "water" && legend[item].look !== "door";
  const [floor] = [...groupBy(cells.filter(isPlain), (item) => item).values()]
    .sort((a, b) => b.length - a.length)[0] ?? [];
  const door = legend.findIndex(({ look }) => look === "door");
  const sites = random.shuffle(sitesIn(ground, isPlain));

  const room = (site: DoorSite): Secret | undefined =>
    roomBehind(dug, site, SIZES.slice(random.below(SIZES.length - 1)));
  const shortCut = ({ at, side }: DoorSite): Secret | undefined => {
    if (!isFace(ground, ahead(at, side), side, isPlain)) return undefined;
    const steps = stepsFromCell(open, cellAt(open, ahead(at, side, -1)));
    return steps[cellAt(open, ahead(at, side))] > LEAST_SAVING ? { dug: [at] } : undefined;
  };
  const first = (find: typeof room): Secret | undefined => {
    for (const site of sites) {
      const isApart = secrets.every(({ dug }) => stepsFrom(boxOfPoints(dug), site.at) > LEAST_GAP);
      const secret = isApart && find(site);
      if (secret) return secret;
    }
  };
  while (secrets.length < count) {
    const [wanted, other] = (secrets.length + 1) % SHORT_CUT_EVERY
      ? [room, shortCut]
      : [shortCut, room];
    const secret = first(wanted) ?? first(other) ?? first((site) => roomBehind(dug, site, CLOSETS));
    if (!secret) break;
    secrets.push(secret);
    secret.dug.forEach((at, index) =>
      cells[cellAt(ground, at)] = index === 0 && door >= 0 ? door : floor
    );
    for (const at of secret.dug) open.cells[cellAt(ground, at)] = 1;
  }
  return { cells, secrets };
}

/** The middles of three cells of wall that have plain floor before them. */
function sitesIn(ground: Ground, isPlain: (item: number) => boolean): DoorSite[] {
  const isWall = (item: number): boolean => isSolid(ground.legend[item]);
  return ground.cells.flatMap((item, cell) => {
    if (!isWall(item)) return [];
    const at = pointOf(ground, cell);
    return [...OUTWARD.keys()].filter((side) =>
      isFace(ground, ahead(at, side, -1), side, isPlain) && isFace(ground, at, side, isWall)
    ).map((side) => ({ at, side }));
  });
}

/**
 * Whether a cell and the two beside it, as one faces `side`, are of one terrain that passes `test`.
 */
function isFace(ground: Ground, at: Point, side: number, test: (item: number) => boolean): boolean {
  const itemAt = (point: Point): number =>
    contains(ground, point) ? ground.cells[cellAt(ground, point)] : -1;
  const item = itemAt(at);
  return item >= 0 && test(item) &&
    [1, 3].every((turn) => itemAt(ahead(at, (side + turn) % 4)) === item);
}

/** The ways straight into the wall that have wall on both sides, from the shortest up. */
function passagesFrom(ground: Ground, { at, side }: DoorSite): Point[][] {
  const passages: Point[][] = [], isWall = (item: number): boolean => isSolid(ground.legend[item]);
  for (let steps = 0; steps < LONGEST_PASSAGE; steps++) {
    if (!isFace(ground, ahead(at, side, steps), side, isWall)) break;
    passages.push([...passages.at(-1) ?? [], ahead(at, side, steps)]);
  }
  return passages;
}

function roomBehind(ground: Ground, site: DoorSite, sizes: number[][]): Secret | undefined {
  const frame = { x: 0, y: 0, width: ground.width, height: ground.height };
  const isFree = (walls: Box): boolean =>
    encloses(frame, walls) &&
    cellsIn(walls, ground).every((cell) => isSolid(ground.legend[ground.cells[cell]]));
  for (const passage of passagesFrom(ground, site)) {
    const room = sizes.flatMap((size) => boxesBeyond(passage.at(-1)!, site.side, size))
      .find((box) => isFree(grow(box, 1)));
    if (!room) continue;
    return { dug: [...passage, ...cellsIn(room, ground).map((it) => pointOf(ground, it))], room };
  }
}

/** A room that is entered from `at`: in the middle of its wall, or else to one side. */
function boxesBeyond(at: Point, side: number, [width, depth]: number[]): Box[] {
  const across = (side + 1) % 4, half = width >> 1;
  return [0, -1, 1].map((shift) => {
    const span = boxOfPoints([
      ahead(ahead(at, side), across, shift - half),
      ahead(ahead(at, side, depth), across, shift + half),
    ]);
    return { ...span, width: span.width + 1, height: span.height + 1 };
  });
}
