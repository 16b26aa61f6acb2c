// Sets a maze's difficulty by annealing. A move opens one wall and closes a passage on the loop
// that this makes, so the maze stays a tree, and keeps most of the passages that were carved.
import { clamp } from "../../core/math.ts";
import type { Random } from "../../core/random.ts";
import { type Difficulty, LEAST_DEPTH, type Range } from "../difficulty.ts";
import { chanceOf, GLANCE, type SolverView, squaredDistance, type WrongTurn } from "../waste.ts";
import { type Board, centreOf, forEachRimSide } from "./board.ts";
import { type Links, neighbourOf } from "./graph.ts";
import { linksOf, type Passages, treeFrom } from "./passages.ts";
import type { CarvedMaze, Ends } from "./solve.ts";

/** What a maze asks of a solver. */
interface Effort {
  waste: [fromEntrance: number, fromExit: number];
  /** Like the waste, but several traps count for more than one as large as them all. */
  traps: [fromEntrance: number, fromExit: number];
  /** The sum of the squares of the wrong turns' sizes, which one large turn makes large. */
  bulk: number;
  choices: number;
}

interface LevelTarget {
  moves: number;
  /** The range of the solution's length, over the straight line. */
  detour: Range;
  /** The wrong turns wanted, where the maze has room for them. */
  choices: number;
  /** The range of waste to reach, which lies inside what the manual promises. */
  waste: Range;
  /** What else to make small. */
  cost(effort: Effort): number;
}

const LEVELS: Record<Difficulty, LevelTarget> = {
  easy: {
    moves: 1500,
    detour: [1.8, 2.4],
    choices: 6,
    waste: [0, 0.055],
    cost: ({ waste, bulk }) => 2 * Math.max(waste[0], waste[1]) + 3 * bulk,
  },
  medium: { moves: 1500, detour: [2.3, 3.3], choices: 8, waste: [0.125, 0.155], cost: () => 0 },
  hard: {
    moves: 4000,
    detour: [3, 4.5],
    choices: 8,
    waste: [0.25, 1],
    cost: ({ traps, waste }) =>
      -Math.min(traps[0], traps[1]) - 0.25 * Math.max(traps[0], traps[1]) -
      0.5 * Math.min(waste[0], waste[1]),
  },
};

/** How much worse a move may make the maze, at the start. */
const FIRST_TEMPERATURE = 0.01;
/** A maze that misses its level is annealed again, up to this many times in all. */
const ROUNDS = 3;
/** A move takes longer in a large maze, so a round also ends after visiting this many cells. */
const MOST_VISITS = 3_000_000, MOST_VISITS_PER_CELL = 6;
/** Past this many cells the detour counts for less, or the few moves would all be spent on it. */
const LARGE = 5000;
/** The fraction of the solution that may follow the outer wall, which is where solvers try first. */
const FREE_RIM = 0.2;
/** How far the fraction of dead ends may drift from the algorithm's own, at no cost. */
const FREE_DRIFT = 0.03;

/** Changes `passages` to suit the difficulty. */
export function steerMaze(
  { board, passages, ends }: CarvedMaze,
  difficulty: Difficulty,
  random: Random,
): void {
  const level = LEVELS[difficulty], maze = new RootedMaze(board, passages, ends);
  const costs = new LevelCost(maze, board, ends, level);
  const mostVisits = MOST_VISITS + MOST_VISITS_PER_CELL * board.cells;
  let current = costs.evaluate();
  for (let round = 0; round < ROUNDS && (round === 0 || !current.isMet); round++) {
    maze.visits = 0;
    for (let moves = 0, progress = 0; progress < 1 && current.cost !== 0;) {
      progress = Math.max(moves / level.moves, maze.visits / mostVisits);
      const move = proposeMove(maze, board, random);
      // A maze that is all corridors may have no move, so a failure counts for a little too.
      moves += move === undefined ? 0.05 : 1;
      if (move === undefined || isAtCrossing(board, move.cut, maze.parentByCell[move.cut])) {
        continue;
      }
      const undo = maze.apply(move), tried = costs.evaluate();
      const temperature = FIRST_TEMPERATURE * (1 - progress) * random.fraction();
      if (tried.cost <= current.cost + temperature) current = tried;
      else maze.apply(undo);
    }
  }
  maze.writeTo(passages);
}

/** Whether a passage runs over or under another. Those are never closed. */
function isAtCrossing(board: Board, a: number, b: number): boolean {
  const { isCrossing } = board;
  if (isCrossing === undefined) return false;
  const isTunnel = squaredDistance(centreOf(board, a), centreOf(board, b)) > 1;
  return isTunnel || isCrossing[a] === 1 || isCrossing[b] === 1;
}

/** Cuts off the subtree at `cut`, and joins it on again by a passage from its `cell` to `onto`. */
interface Move {
  cut: number;
  cell: number;
  onto: number;
}

/**
 * Opens a wall between two wrong turns, and closes one passage of the loop that this makes. With
 * equal chances, that is a step of the solution, the mouth of the first turn, or a passage within it.
 */
function proposeMove(maze: RootedMaze, board: Board, random: Random): Move | undefined {
  const { solution, links } = maze;
  // Walls near the solution decide which way tempts, and a large maze has few of them.
  let cell = random.bits() < 0 ? random.below(board.cells) : random.pick(solution);
  for (let steps = random.below(4); steps > 0; steps--) {
    cell = neighbourOf(board, cell, random.below(board.sides));
  }
  const onto = neighbourOf(board, cell, random.below(board.sides));
  if (onto === cell || links.has(cell, onto)) return undefined;
  const way = maze.wayToSolution(cell), fork = maze.stepByCell[way.pop()!];
  const otherFork = maze.stepByCell[maze.wayToSolution(onto).pop()!];
  if (fork === otherFork) return undefined;
  const choice = way.length === 0 ? 0 : random.below(3);
  if (choice > 0) return { cut: choice === 1 ? way[way.length - 1] : random.pick(way), cell, onto };
  const cut = solution[Math.min(fork, otherFork) + 1 + random.below(Math.abs(fork - otherFork))];
  return fork > otherFork ? { cut, cell, onto } : { cut, cell: onto, onto: cell };
}

/** A maze as a tree whose root is the entrance. A move updates only the ancestors of its cells. */
class RootedMaze {
  readonly links: Links;
  readonly parentByCell: Int32Array;
  /** -1 off the solution. */
  readonly stepByCell: Int32Array;
  /** Off the solution: the longest way down from each cell, and its size as for a `WrongTurn`. */
  readonly heightByCell: Int32Array;
  readonly sizeByCell: Int32Array;
  readonly solution: number[] = [];
  deadEnds: number;
  /** A count of the work done. */
  visits = 0;

  constructor(board: Board, passages: Passages, private readonly ends: Ends) {
    const { cells, count, from, to } = treeFrom(passages, ends.entrance);
    this.links = linksOf(board, passages);
    this.parentByCell = new Int32Array(cells).fill(-1);
    this.stepByCell = new Int32Array(cells).fill(-1);
    this.heightByCell = new Int32Array(cells);
    this.sizeByCell = new Int32Array(cells);
    for (let index = count - 1; index >= 0; index--) {
      this.parentByCell[to[index]] = from[index];
      this.#measure(to[index]);
    }
    this.deadEnds = this.links.degreeByCell.reduce((sum, degree) => sum + +(degree === 1), 0);
    this.#findSolution();
  }

  /** Makes a move, and returns the one that undoes it. */
  apply({ cut, cell, onto }: Move): Move {
    const { links, parentByCell, stepByCell } = this, left = parentByCell[cut];
    this.deadEnds -= this.#tipsAmong(cut, left);
    links.part(cut, left);
    this.deadEnds += this.#tipsAmong(cut, left) - this.#tipsAmong(cell, onto);
    links.join(cell, onto);
    this.deadEnds += this.#tipsAmong(cell, onto);
    for (let child = cell, parent = onto; parent !== cut;) {
      const next = parentByCell[child];
      parentByCell[child] = parent;
      parent = child;
      child = next;
    }
    if (stepByCell[cut] !== -1) this.#findSolution();
    for (let at = cut; stepByCell[at] === -1; at = parentByCell[at]) this.#measure(at);
    for (let at = left; stepByCell[at] === -1; at = parentByCell[at]) this.#measure(at);
    return { cut: cell, cell: cut, onto: left };
  }

  /** From a cell up to the first that is on the solution, with both. */
  wayToSolution(cell: number): number[] {
    const way = [cell];
    while (this.stepByCell[cell] === -1) way.push(cell = this.parentByCell[cell]);
    this.visits += way.length >> 2;
    return way;
  }

  /** Each new passage takes the place in the list of one that was closed. */
  writeTo(passages: Passages): void {
    const { parentByCell } = this, isListed = new Uint8Array(passages.cells), free: number[] = [];
    isListed[this.ends.entrance] = 1;
    for (let index = 0; index < passages.count; index++) {
      const from = passages.from[index], to = passages.to[index];
      if (parentByCell[to] === from) isListed[to] = 1;
      else if (parentByCell[from] === to) isListed[from] = 1;
      else free.push(index);
    }
    isListed.forEach((is, cell) => is || passages.set(free.pop()!, parentByCell[cell], cell));
  }

  #tipsAmong(a: number, b: number): number {
    return +(this.links.degreeByCell[a] === 1) + +(this.links.degreeByCell[b] === 1);
  }

  #findSolution(): void {
    const { solution, stepByCell, parentByCell } = this;
    for (const cell of solution) stepByCell[cell] = -1;
    solution.length = 0;
    for (let cell = this.ends.exit; cell !== -1; cell = parentByCell[cell]) solution.push(cell);
    solution.reverse();
    for (let step = 0; step < solution.length; step++) stepByCell[solution[step]] = step;
    this.visits += solution.length;
  }

  #measure(cell: number): void {
    const { links: { sides, steps, degreeByCell }, heightByCell, sizeByCell } = this;
    const parent = this.parentByCell[cell];
    let below = 0, size = 0;
    for (let slot = cell * sides, end = slot + degreeByCell[cell]; slot < end; slot++) {
      const child = cell + steps[slot];
      if (child === parent) continue;
      below = Math.max(below, heightByCell[child]);
      size += sizeByCell[child];
    }
    heightByCell[cell] = below + 1;
    sizeByCell[cell] = size + +(below >= GLANCE);
    this.visits++;
  }
}

/** Says how far a maze is from a level. */
class LevelCost {
  readonly #view: SolverView;
  readonly #isOnRim: Uint8Array;
  readonly #freeRim: number;
  readonly #deadEnds: number;
  readonly #choices: number;
  /** What the level's detour multiplies. */
  readonly #straight: number;

  constructor(
    readonly maze: RootedMaze,
    board: Board,
    { span }: Ends,
    readonly level: LevelTarget,
  ) {
    const { cells, sides } = board, side = Math.sqrt(cells);
    const xs = new Float64Array(cells), ys = new Float64Array(cells);
    for (let cell = 0; cell < cells; cell++) {
      const centre = centreOf(board, cell);
      xs[cell] = centre[0];
      ys[cell] = centre[1];
    }
    this.#view = {
      cells,
      ways: sides,
      next: (cell, way) => cell + maze.links.steps[cell * sides + way],
      squaredDistance: (a, b) =>
        (xs[a] - xs[b]) * (xs[a] - xs[b]) + (ys[a] - ys[b]) * (ys[a] - ys[b]),
    };
    this.#isOnRim = new Uint8Array(cells);
    forEachRimSide(board, (cell) => this.#isOnRim[cell] = 1);
    this.#freeRim = Math.max(FREE_RIM, this.#isOnRim.reduce((sum, is) => sum + is, 0) / cells);
    this.#deadEnds = maze.deadEnds;
    this.#choices = clamp(Math.round(side / 2), 1, level.choices);
    // Gates may be side by side. A large maze winds more, and a small one has no room to.
    const winding = Math.sqrt(Math.sqrt(side / 25));
    this.#straight = Math.max(span, side) * winding;
  }

  /** The cost is 0 only where nothing is left to improve. */
  evaluate(): { cost: number; isMet: boolean } {
    const { maze: { solution, deadEnds }, level } = this, effort = this.#effort();
    const waste = outside(Math.min(effort.waste[0], effort.waste[1]), level.waste);
    const choices = Math.max(0, this.#choices - effort.choices);
    const detour = outside((solution.length - 1) / this.#straight, level.detour) *
      Math.min(1, LARGE / this.#view.cells);
    let onRim = 0;
    for (const cell of solution) onRim += this.#isOnRim[cell];
    const rim = Math.max(0, onRim / solution.length - this.#freeRim);
    const drift = Math.max(0, Math.abs(deadEnds - this.#deadEnds) / this.#view.cells - FREE_DRIFT);
    // One real choice matters more than anything else.
    const lack = effort.choices === 0 ? 10 : 0.05 * choices;
    const cost = level.cost(effort) + 3 * waste + lack + 0.2 * detour + 0.5 * rim + 1.5 * drift;
    return { cost, isMet: waste === 0 && choices === 0 };
  }

  #effort(): Effort {
    const { maze } = this, { solution, links, stepByCell, heightByCell, sizeByCell } = maze;
    const effort: Effort = { waste: [0, 0], traps: [0, 0], bulk: 0, choices: 0 };
    for (let step = 0, last = solution.length - 1; step <= last; step++) {
      const fork = solution[step], degree = links.degreeByCell[fork];
      if (degree === 2 && step > 0 && step < last) continue;
      for (let way = 0; way < degree; way++) {
        const mouth = neighbourOf(links, fork, way), size = sizeByCell[mouth];
        if (stepByCell[mouth] !== -1) continue;
        if (step < last && heightByCell[mouth] >= LEAST_DEPTH) effort.choices++;
        if (size > 0) this.#add(effort, { step, mouth, size });
      }
    }
    maze.visits += solution.length;
    return effort;
  }

  #add(effort: Effort, turn: WrongTurn): void {
    const { maze } = this, fraction = turn.size / this.#view.cells;
    // A sharper eye dismisses a turn twice as deep, so those count for half.
    const weight = maze.heightByCell[turn.mouth] > 2 * GLANCE ? 1 : 0.5;
    const trap = weight * Math.sqrt(fraction * Math.sqrt(fraction));
    for (let gate = 0; gate < 2; gate++) {
      const chance = chanceOf(this.#view, maze.solution, turn, gate === 0 ? 1 : -1);
      effort.waste[gate] += chance * fraction;
      effort.traps[gate] += chance * trap;
    }
    effort.bulk += fraction * fraction;
    maze.visits += VISITS_PER_TURN;
  }
}

/** About how many cells a solver looks at, to choose at one fork from both sides. */
const VISITS_PER_TURN = 30;

/** How far a value lies outside a range. */
function outside(value: number, range: Range): number {
  return Math.max(0, range[0] - value, value - range[1]);
}
