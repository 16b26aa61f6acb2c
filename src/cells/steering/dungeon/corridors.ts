// Joins the rooms of a dungeon's plan with doors and corridors: first into one piece, and then with
// a few loops, each of which saves a long walk.
import type { Random } from "../../../core/random.ts";
import { boxOfCells } from "../../../grid/box.ts";
import { ahead, eachNeighbour, OUTWARD } from "../../../grid/directions.ts";
import { cellAt, type Point, pointOf } from "../../../grid/grid.ts";
import type { Regions } from "../../../grid/regions.ts";
import { UnionFind } from "../../../grid/union-find.ts";
import type { CellChange, Floorplan } from "./floorplan.ts";

/** Where digging may begin: an open cell, the side to leave it by, and what choosing it costs. */
export interface Start {
  at: Point;
  side: number;
  cost: number;
}

interface Corridor {
  changes: CellChange[];
  /** The open cell that it ends at. */
  goal: number;
  cost: number;
}

/** A way costs 1 for each cell, and these besides. */
const BEND = 3, OFF_CENTRE = 1.5, CHANCE = 5, BARE_DOOR = 4, SECOND_DOOR = 12, JUNCTION = -4;
/** A way's length and bends are limited to the first of these, or the second if nothing else helps. */
const REACHES = [{ length: 11, bends: 1 }, { length: 22, bends: 2 }];
/** A loop must lead to somewhere more than this many steps away. So no corridor has a twin. */
const LEAST_DETOUR = 32, LOOP_ODDS = 0.6;
/** A room is far from the entrance if this much of the dungeon is nearer. */
const FAR = 0.7;

export class CorridorDigger {
  readonly #rooms: Int32Array[];

  /** No way may end at a `reserved` cell. */
  constructor(readonly plan: Floorplan, readonly reserved: Set<number>, readonly random: Random) {
    const rooms = plan.regionsOf((item) => item === plan.parts.room);
    this.#rooms = random.shuffle(rooms.bySize().map((room) => rooms.cellsOf(room)));
  }

  /** Borůvka's algorithm: in each round, every piece digs its cheapest way to another. */
  joinRooms(): void {
    for (const reach of REACHES) {
      let pieces = this.#pieces(), before;
      do {
        before = pieces.count;
        if (before > 1) this.#joinPieces(pieces, reach);
        pieces = this.#pieces();
      } while (pieces.count < before);
    }
  }

  addLoops(): void {
    for (const room of this.#rooms) {
      if (this.random.fraction() > LOOP_ODDS) continue;
      const near = this.#cellsNear(room, LEAST_DETOUR);
      this.#digFirst(this.#waysFrom(this.#doorsOf(room), (goal) => !near.has(goal), REACHES[0]));
    }
  }

  /** Carries on a corridor that ends in rock. False if there is nothing for it to reach. */
  extend(at: Point): boolean {
    const near = this.#cellsNear([cellAt(this.plan, at)], LEAST_DETOUR);
    const starts = OUTWARD.map((_, side) => ({ at, side, cost: 0 }));
    return REACHES.some((reach) =>
      this.#digFirst(this.#waysFrom(starts, (goal) => !near.has(goal), reach))
    );
  }

  /** Adds a short dead end for the stairs down, far from `first`. False if no far room has space. */
  addStairwell(first: number): boolean {
    const { plan } = this, { door, corridor } = plan.parts;
    const order = new Map([...this.#cellsNear([first], Infinity)].map((cell, at) => [cell, at]));
    const rankOf = (room: Int32Array): number => order.get(room[0]) ?? -1;
    const far = this.#rooms.filter((room) => rankOf(room) > FAR * order.size);
    for (const room of far.sort((a, b) => rankOf(b) - rankOf(a))) {
      for (const { at, side } of this.#doorsOf(room).sort((a, b) => a.cost - b.cost)) {
        const cells = [1, 2, 3].map((steps) => ahead(at, side, steps));
        if (!cells.every((cell) => plan.at(cell) === plan.parts.wall)) continue;
        if (plan.at(ahead(at, side, 4)) !== plan.parts.wall) continue;
        if (plan.draw(cells.map((cell, index) => [cell, index === 0 ? door : corridor]))) {
          return true;
        }
      }
    }
    return false;
  }

  #joinPieces({ regionByCell, count }: Regions, reach: typeof REACHES[number]): void {
    const joined = new UnionFind(count), hasDug = new Set<number>();
    const pieceOf = (cell: number): number => joined.rootOf(regionByCell[cell]);
    for (const room of this.#rooms) {
      const own = pieceOf(room[0]);
      if (hasDug.has(own) || joined.sizeOf(own) === count) continue;
      const way = this.#digFirst(
        this.#waysFrom(this.#doorsOf(room), (it) => pieceOf(it) !== own, reach),
      );
      if (!way) continue;
      for (const [at] of way.changes) regionByCell[cellAt(this.plan, at)] = own;
      joined.join(own, pieceOf(way.goal));
      hasDug.add(pieceOf(room[0]));
    }
  }

  #digFirst(ways: Corridor[]): Corridor | undefined {
    return ways.sort((a, b) => a.cost - b.cost).find(({ changes }) => this.plan.draw(changes));
  }

  /** Where a room might have a door. The middle of a wall is best, and worse if it has one already. */
  #doorsOf(room: Int32Array): Start[] {
    const { plan } = this, { x, y, width, height } = boxOfCells(plan, room);
    const middle = [x + (width - 1) / 2, y + (height - 1) / 2];
    const points = Array.from(room, (cell) => pointOf(plan, cell));
    return OUTWARD.flatMap((_, side) => {
      const facing = (item: number): Point[] =>
        points.filter((at) => plan.at(ahead(at, side)) === item);
      const cost = CHANCE * this.random.fraction() + SECOND_DOOR * facing(plan.parts.door).length;
      return facing(plan.parts.wall).map((at) => (
        { at, side, cost: cost + OFF_CENTRE * Math.abs(at[side % 2] - middle[side % 2]) }
      ));
    });
  }

  /** Every way through solid wall from one of `starts` to a room or a corridor that `isGoal`. */
  #waysFrom(
    starts: readonly Start[],
    isGoal: (cell: number) => boolean,
    reach: typeof REACHES[number],
  ): Corridor[] {
    const { plan } = this, { wall, room, corridor } = plan.parts, ways: Corridor[] = [];
    const dig = (start: Start, dug: Point[], side: number, bends: number): void => {
      const at = ahead(dug.at(-1) ?? start.at, side);
      const isWalled = [1, 3].every((turn) => plan.at(ahead(at, (side + turn) % 4)) === wall);
      if (plan.at(at) !== wall || !isWalled || dug.length >= reach.length) return;
      if (dug.length > 0 && this.#runsBeside(dug.at(-1)!, side)) return;
      const cells = [...dug, at], next = ahead(at, side), found = plan.at(next);
      if (found === wall) {
        dig(start, cells, side, bends);
        if (bends === reach.bends || dug.length === 0) return;
        for (const turn of [1, 3]) dig(start, cells, (side + turn) % 4, bends + 1);
        return;
      }
      const goal = cellAt(plan, next);
      if (found !== room && found !== corridor || this.reserved.has(goal) || !isGoal(goal)) return;
      const items = this.#itemsAlong(cells.length, plan.at(start.at), found);
      const changes = cells.map((cell, index): CellChange => [cell, items[index]]);
      const ending = found === corridor ? JUNCTION : items.includes(corridor) ? 0 : BARE_DOOR;
      ways.push({ changes, goal, cost: start.cost + cells.length + BEND * bends + ending });
    };
    for (const start of starts) dig(start, [], start.side, 0);
    return ways;
  }

  /** A corridor has a door at each room. Two rooms that are close share one door, set in a recess. */
  #itemsAlong(length: number, from: number, to: number): number[] {
    const { room, corridor, door } = this.plan.parts;
    if (from === room && to === room && length <= 3) {
      return [[door], [door, room], [room, door, room]][length - 1];
    }
    return Array.from(
      { length },
      (_, at) => at === 0 && from === room || at === length - 1 && to === room ? door : corridor,
    );
  }

  /** Whether a step from `at` would run alongside a corridor, with a wall or two between. */
  #runsBeside(at: Point, side: number): boolean {
    const { plan } = this;
    return [-3, -2, 2, 3].some((gap) => {
      const beside = ahead(at, (side + 1) % 4, gap);
      return [beside, ahead(beside, side)].every((it) => plan.at(it) === plan.parts.corridor);
    });
  }

  /** The open cells within some steps of others, with the nearest first. */
  #cellsNear(cells: Iterable<number>, steps: number): Set<number> {
    const { plan } = this, near = new Set(cells);
    for (let front = [...near]; steps-- > 0 && front.length > 0;) {
      const next: number[] = [];
      for (const cell of front) {
        eachNeighbour(plan, cell, (other) => {
          if (plan.cells[other] === plan.parts.wall || near.has(other)) return;
          near.add(other);
          next.push(other);
        });
      }
      front = next;
    }
    return near;
  }

  #pieces(): Regions {
    return this.plan.regionsOf((item) => item !== this.plan.parts.wall);
  }
}
