// A map with no edge, after Boris the Brave's "Infinite Modifying in Blocks". The plane is cut into
// bricks of three layers, so that no two of a layer touch:
//
//     | 0 | 1 | 2 | 0 | 1 |
//       | 2 | 0 | 1 | 2 | 0 |
//     | 0 | 1 | 2 | 0 | 1 |
//
// It starts as a legal background that repeats. Layer by layer, each brick is then solved again
// within the rim that the layers below left, so it depends only on the seed and its neighbours. It is
// solved with a margin that reaches into the later bricks round it, and whatever it takes to meet the
// background lies in that margin, where they paint over it.
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { Random } from "../../core/random.ts";
import { formatNumber } from "../../core/words.ts";
import { grow } from "../../grid/box.ts";
import { type Grid, pointOf, type Size } from "../../grid/grid.ts";
import { type Constraint, mixLimitsOf } from "./constraints.ts";
import { type Model, normalised } from "./model.ts";
import { SlotGrid } from "./slot-grid.ts";
import { Solver } from "./solver.ts";
import { Wave } from "./wave.ts";

/** Biases that can be moved about the endless map. */
export interface Guide {
  constraints: readonly Constraint[];
  /** Makes the constraints speak of the part of the map whose top left cell is `x`, `y`. */
  moveTo(x: number, y: number): void;
}

export interface EndlessOptions {
  seed: string;
  /** Is called once, with the size of the parts that will be solved. */
  guide?(size: Size): Guide;
}

/** In slots. Bricks of one layer lie half a width apart, which leaves a gap between their margins. */
const WIDTH = 28, HEIGHT = 24, MARGIN = 5;
const LAYERS = 3;
/** A brick with its margin and the rim round that, and where the brick lies within it. */
const INSET = MARGIN + 1;
const BLOCK = { width: WIDTH + 2 * INSET, height: HEIGHT + 2 * INSET };
/** The dead ends that a block may meet. One that meets more is solved in overlapping patches. */
const REPAIRS = 12;
const PATCH = 14, PATCH_STEP = 9, PATCH_REPAIRS = 4;
/** The blocks that are remembered, at 3 KiB each. */
const CACHED_BLOCKS = 2048;

/** Any part of an endless map. It is the same whichever parts were asked for before. */
export class EndlessMap {
  readonly #model: Model;
  readonly #layers: Layers;

  constructor(model: Model, options: EndlessOptions) {
    this.#model = model;
    this.#layers = new Layers(bestBackground(model, options), new BlockSolver(model, options));
  }

  /** Legend indexes, row by row. */
  cellsAt(x: number, y: number, width: number, height: number): number[] {
    const areWhole = [x, y, x + width, y + height, width, height].every(Number.isSafeInteger);
    if (!areWhole || width < 0 || height < 0 || width * height > LIMITS.cells) {
      throw new InputError(
        `cellsAt needs a whole x and y, and a whole width and height of at most ` +
          `${formatNumber(LIMITS.cells)} cells in all, not ${x}, ${y}, ${width}, ${height}.`,
      );
    }
    const { n, windows } = this.#model, cells = new Array<number>(width * height);
    for (let row = 0, cell = 0; row < height; row++) {
      for (let column = 0; column < width;) {
        const block = this.#layers.blockOf(brickAt(x + column, y + row));
        let slot = slotIn(block, x + column, y + row);
        for (const end = Math.min(width, block.left + WIDTH - x); column < end; column++) {
          cells[cell++] = windows[block.patterns[slot++] * n * n];
        }
      }
    }
    return cells;
  }
}

function modulo(value: number, period: number): number {
  const rest = value % period;
  return rest < 0 ? rest + period : rest;
}

interface Brick {
  left: number;
  top: number;
  layer: number;
}

function brickAt(x: number, y: number): Brick {
  const top = y - modulo(y, HEIGHT), isShifted = modulo(top, 2 * HEIGHT) > 0;
  const start = isShifted ? x - 3 * WIDTH / 2 : x, left = x - modulo(start, WIDTH);
  return { left, top, layer: Math.floor(modulo(start, LAYERS * WIDTH) / WIDTH) };
}

/** A solved brick, and its margin. */
interface Block extends Brick {
  patterns: Uint16Array;
}

function slotIn({ left, top }: Brick, x: number, y: number): number {
  return (y - top + INSET) * BLOCK.width + (x - left + INSET);
}

/** A slot is in a brick's block if one of these steps leads from it to that brick. */
const REACHES = [[-MARGIN, -MARGIN], [MARGIN, -MARGIN], [-MARGIN, MARGIN], [MARGIN, MARGIN]];

class Layers {
  /** The least recently used come first. */
  readonly #blockByKey = new Map<string, Block>();
  /** Slots are read in runs, so the next is nearly always in the same block as the last. */
  readonly #lastByLayer: (Block | undefined)[] = [];

  constructor(readonly background: Grid, readonly solver: BlockSolver) {}

  /** A slot's pattern, once so many layers have been laid. */
  patternAt(x: number, y: number, layers: number = LAYERS): number {
    let brick: Brick | undefined = brickAt(x, y);
    if (brick.layer >= layers) {
      brick = undefined;
      for (let at = 0; at < REACHES.length && layers > 0; at++) {
        const near = brickAt(x + REACHES[at][0], y + REACHES[at][1]);
        if (near.layer < layers && near.layer > (brick?.layer ?? -1)) brick = near;
      }
    }
    if (brick) return this.blockOf(brick).patterns[slotIn(brick, x, y)];
    const { width, height, cells } = this.background;
    return cells[modulo(y, height) * width + modulo(x, width)];
  }

  blockOf(brick: Brick): Block {
    const { left, top, layer } = brick, last = this.#lastByLayer[layer], cache = this.#blockByKey;
    if (last?.left === left && last.top === top) return last;
    const key = `${left} ${top}`;
    const block = cache.get(key) ?? this.solver.solve(brick, (x, y) => this.patternAt(x, y, layer));
    cache.delete(key);
    cache.set(key, block);
    if (cache.size > CACHED_BLOCKS) cache.delete(cache.keys().next().value!);
    return this.#lastByLayer[layer] = block;
  }
}

/** The slots that a block of one layer solves, and those that touch them. */
interface Shape {
  inside: number[];
  rim: number[];
}

class BlockSolver {
  readonly #seed: string;
  readonly #guide?: Guide;
  readonly #solver: Solver;
  readonly #shapeByLayer: Shape[];

  constructor(model: Model, { seed, guide }: EndlessOptions) {
    const size = { width: BLOCK.width + model.n - 1, height: BLOCK.height + model.n - 1 };
    const wave = new Wave(model, new SlotGrid(size, model.n, false));
    if (!wave.start()) throw noBackgroundError(model);
    this.#seed = seed;
    this.#guide = guide?.(size);
    const parts = this.#guide?.constraints.map((constraint) => constraint(size, model)) ?? [];
    this.#solver = new Solver(wave, {
      random: new Random(seed, "endless"),
      weightBiases: parts.flatMap(({ weightBias }) => weightBias ?? []),
      mixLimits: mixLimitsOf(parts),
    });
    this.#shapeByLayer = Array.from({ length: LAYERS }, (_, layer) => shapeOf(wave.slots, layer));
    // Slots that lie outside a block's shape must not be left to solve.
    const all = wave.slots.slotsIn({ x: 0, y: 0, ...BLOCK });
    wave.restore(all, all.map(() => 0));
  }

  solve(brick: Brick, below: (x: number, y: number) => number): Block {
    const solver = this.#solver,
      { wave } = solver,
      { inside, rim } = this.#shapeByLayer[brick.layer];
    const left = brick.left - INSET, top = brick.top - INSET;
    const read = (slots: number[]): number[] =>
      slots.map((slot) => below(left + slot % BLOCK.width, top + (slot / BLOCK.width | 0)));
    // The rim touches every neighbour, so once it is read, no reading needs this solver again.
    wave.restore(rim, read(rim));
    wave.forget(inside);
    this.#guide?.moveTo(left, top);
    solver.random = new Random(this.#seed, `block ${left} ${top}`);
    if (!solver.solveAgain(inside, [], [], REPAIRS)) {
      wave.restore(inside, read(inside));
      this.#solvePatches(new Set(inside));
    }
    const patterns = new Uint16Array(wave.slots.count);
    for (const slot of inside) patterns[slot] = wave.patternAt(slot);
    return { ...brick, patterns };
  }

  /** A patch that fails keeps what it had, which is legal, so an endless map can never fail. */
  #solvePatches(inside: Set<number>): void {
    const solver = this.#solver, { wave } = solver;
    for (let y = 0; y < BLOCK.height - PATCH_STEP; y += PATCH_STEP) {
      for (let x = 0; x < BLOCK.width - PATCH_STEP; x += PATCH_STEP) {
        const slots = wave.slots.slotsIn({ x, y, width: PATCH, height: PATCH })
          .filter((slot) => inside.has(slot));
        const before = slots.map((slot) => wave.patternAt(slot));
        if (!solver.solveAgain(slots, [], [], PATCH_REPAIRS)) wave.restore(slots, before);
      }
    }
  }
}

/** Every brick of a layer has the same neighbours, so the one in the top row stands for them all. */
function shapeOf(slots: SlotGrid, layer: number): Shape {
  const inside = slots.slotsIn(grow({ x: 0, y: 0, ...BLOCK }, -1)).filter((slot) => {
    const [x, y] = pointOf(slots, slot);
    return brickAt(layer * WIDTH + x - INSET, y - INSET).layer >= layer;
  });
  const rim = new Set(
    inside.flatMap((slot) => [0, 1, 2, 3].map((side) => slots.beside(slot, side))),
  );
  for (const slot of inside) rim.delete(slot);
  return { inside, rim: [...rim] };
}

/** So many patterns that fit themselves are tried as backgrounds, and then maps of these sides. */
const PLAIN_BACKGROUNDS = 3, WRAPPED_SIDES = [22, 26, 20, 30, 25, 21, 18, 24, 28, 15, 33];
const WRAPPED_BACKGROUNDS = 2;
/** A background is good enough if it leaves no more of a trace than this. */
const GOOD_ENOUGH = 0.12;
/** A terrain that never appears, such as a thin road, is missed this much more than its share. */
const MISSING = 6;

/**
 * A background shows wherever the blocks find no way to be rid of it: open ground keeps out streets
 * that never end, and a line may run right across. So each is tried until one leaves little trace.
 */
function bestBackground(model: Model, { seed, guide }: EndlessOptions): Grid {
  const solver = new BlockSolver(model, { seed });
  let best: { background: Grid; trace: number } | undefined;
  for (const background of backgroundsOf(model, seed)) {
    const trace = traceOf(new Layers(background, solver), model, guide !== undefined);
    if (trace < (best?.trace ?? Infinity)) best = { background, trace };
    if (trace <= GOOD_ENOUGH) break;
  }
  if (best === undefined) throw noBackgroundError(model);
  return best.background;
}

function* backgroundsOf(model: Model, seed: string): Generator<Grid> {
  const { weights, right, down } = model;
  const fitsItself = (pattern: number): boolean =>
    [right, down].every((faces) =>
      faces.some(({ firsts, seconds }) => firsts.includes(pattern) && seconds.includes(pattern))
    );
  const plain = [...weights.keys()].filter(fitsItself).sort((a, b) => weights[b] - weights[a]);
  for (const pattern of plain.slice(0, PLAIN_BACKGROUNDS)) {
    yield { width: 1, height: 1, cells: [pattern] };
  }
  let found = 0;
  for (const side of WRAPPED_SIDES) {
    const size = { width: side, height: side };
    const wave = new Wave(model, new SlotGrid(size, model.n, true));
    if (!wave.start()) continue;
    const random = new Random(seed, `background ${side}`),
      slots = wave.slots.slotsIn({ x: 0, y: 0, ...size });
    const solver = new Solver(wave, { random, weightBiases: [], mixLimits: mixLimitsOf([]) });
    if (!solver.solveAgain(slots, [], [], slots.length)) continue;
    yield { ...size, cells: slots.map((slot) => wave.patternAt(slot)) };
    if (++found === WRAPPED_BACKGROUNDS) return;
  }
}

/**
 * How far a brick of each layer strays from the model's mix of terrains, or how much more of them
 * is the background than its weight explains, or how much is missing altogether. A guide sets its
 * own mix, and does best on plain ground, so then only the last counts.
 */
function traceOf(
  layers: Layers,
  { n, windows, weights, shares }: Model,
  isGuided: boolean,
): number {
  const width = LAYERS * WIDTH, count = width * HEIGHT, chances = normalised(weights);
  const gaps = shares.slice();
  let repeats = 0;
  for (let slot = 0; slot < count; slot++) {
    const x = slot % width, y = Math.floor(slot / width);
    const pattern = layers.patternAt(x, y), background = layers.patternAt(x, y, 0);
    gaps[windows[pattern * n * n]] -= 1 / count;
    repeats += Number(pattern === background) - chances[background];
  }
  const missing = shares.reduce((sum, it, item) => gaps[item] === it ? sum + it : sum, 0);
  if (isGuided) return missing;
  const strays = gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / 2;
  return Math.max(strays, MISSING * missing, repeats / count);
}

function noBackgroundError({ source }: Model): InputError {
  return new InputError(
    `this ${source} cannot go on for ever, since no map of it was found whose opposite edges fit. ` +
      (source === "sample"
        ? "Try sampleWrap, a lower n, or an open area in the sample."
        : "Add a tile that fits beside itself both ways."),
  );
}
