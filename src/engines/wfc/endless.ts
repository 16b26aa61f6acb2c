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
import { type Box, grow, overlapOf } from "../../grid/box.ts";
import { type Grid, pointOf, type Size } from "../../grid/grid.ts";
import { mixDistance } from "./balance.ts";
import { type Constraint, mixLimitsOf } from "./constraints.ts";
import { type Model, normalised } from "./model.ts";
import { SlotGrid } from "./slot-grid.ts";
import { type Hole, Solver } from "./solver.ts";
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

/** In slots. Bricks of one layer lie half a width apart, which leaves a gap between their blocks. */
const WIDTH = 28, HEIGHT = 24, MARGIN = 5;
const LAYERS = 3;
/** A block is a brick with its margin, and the rim round that. */
const INSET = MARGIN + 1;
const BLOCK = { width: WIDTH + 2 * INSET, height: HEIGHT + 2 * INSET };
/** From a brick to each of the six that it touches. */
const NEIGHBOURS = [-1, 1].flatMap((way) => [
  [way * WIDTH, 0],
  [way * WIDTH / 2, -HEIGHT],
  [way * WIDTH / 2, HEIGHT],
]);
/** No cell depends on a block further off than this, and positions out to there must be exact. */
const REACH = 256;
/** A block that cannot be solved whole is solved in overlapping patches. */
const PATCH = 14, PATCH_STEP = 9, PATCH_REPAIRS = 4;
/** The blocks that are remembered, at under 3 KiB each. */
const CACHED_BLOCKS = 2048;
/** The wave of a block is filled about this often for a large area. */
const FILLS = 100;

/** Any part of an endless map. It is the same whichever parts were asked for before. */
export class EndlessMap {
  /** Whether the background shows through, as stripes or a lattice or too much of one terrain. */
  readonly showsBackground: boolean;
  readonly #model: Model;
  readonly #layers: Layers;

  constructor(model: Model, options: EndlessOptions) {
    const unguided = onBestBackground(model, options);
    this.showsBackground = showsBackground(unguided, model);
    this.#model = model;
    this.#layers = options.guide
      ? new Layers(unguided.background, new BlockSolver(model, options))
      : unguided;
  }

  /** Legend indexes, row by row. */
  cellsAt(x: number, y: number, width: number, height: number): number[] {
    const ends = [x - REACH, y - REACH, x + width + REACH, y + height + REACH];
    const areWhole = [x, y, width, height, ...ends].every(Number.isSafeInteger);
    if (!areWhole || width < 0 || height < 0 || width * height > LIMITS.cells) {
      throw new InputError(
        `cellsAt needs a whole x and y, and a whole width and height of at most ` +
          `${formatNumber(LIMITS.cells)} cells in all, not ${x}, ${y}, ${width}, ${height}.`,
      );
    }
    if (width === 0) return [];
    const { n, windows } = this.#model, cells = this.#layers.patternsIn({ x, y, width, height });
    for (let cell = 0; cell < cells.length; cell++) cells[cell] = windows[cells[cell] * n * n];
    return cells;
  }
}

function modulo(value: number, period: number): number {
  const rest = value % period;
  return rest < 0 ? rest + period : rest;
}

interface Brick extends Box {
  layer: number;
}

function brickAt(x: number, y: number): Brick {
  const top = y - modulo(y, HEIGHT), isShifted = modulo(top, 2 * HEIGHT) > 0;
  const start = isShifted ? x - 3 * WIDTH / 2 : x;
  const layer = Math.floor(modulo(start, LAYERS * WIDTH) / WIDTH);
  return { x: x - modulo(start, WIDTH), y: top, width: WIDTH, height: HEIGHT, layer };
}

/** The patterns in a box of the map, row by row. */
interface Part<Patterns> {
  box: Box;
  patterns: Patterns;
}

type Block = Part<Uint16Array>;

/** Copies the patterns in a box, which must lie within both parts. */
function copy({ x, y, width, height }: Box, from: Block, to: Part<number[] | Uint16Array>): void {
  for (let row = 0; row < height; row++) {
    const source = (y - from.box.y + row) * from.box.width + (x - from.box.x) | 0;
    const target = (y - to.box.y + row) * to.box.width + (x - to.box.x) | 0;
    for (let at = 0; at < width; at++) to.patterns[target + at] = from.patterns[source + at];
  }
}

/** The background, and the blocks that are laid over it as they are needed. */
class Layers {
  /** The least recently used come first. */
  readonly #blockByKey = new Map<string, Block>();

  constructor(readonly background: Grid, readonly solver: BlockSolver) {}

  /** The finished patterns in a box, row by row. */
  patternsIn(box: Box): number[] {
    const part = { box, patterns: new Array<number>(box.width * box.height) };
    for (let y = box.y; y < box.y + box.height; y += HEIGHT - modulo(y, HEIGHT)) {
      for (let x = box.x; x < box.x + box.width;) {
        const brick = brickAt(x, y);
        copy(overlapOf(brick, box), this.#blockOf(brick), part);
        x = brick.x + WIDTH;
      }
    }
    return part.patterns;
  }

  backgroundIn({ x, y, width, height }: Box): Uint16Array {
    const { background } = this, patterns = new Uint16Array(width * height);
    const left = modulo(x, background.width) | 0, top = modulo(y, background.height) | 0;
    for (let row = 0, slot = 0; row < height; row++) {
      const first = (top + row) % background.height * background.width;
      for (let column = 0; column < width; column++) {
        patterns[slot++] = background.cells[first + (left + column) % background.width];
      }
    }
    return patterns;
  }

  /** A brick's block, as it stands once the brick's own layer is laid. */
  #blockOf(brick: Brick): Block {
    const cache = this.#blockByKey, key = `${brick.x} ${brick.y}`;
    const block = cache.get(key) ?? this.#lay(brick);
    cache.delete(key);
    cache.set(key, block);
    if (cache.size > CACHED_BLOCKS) cache.delete(cache.keys().next().value!);
    return block;
  }

  #lay(brick: Brick): Block {
    const box = grow(brick, INSET), block = { box, patterns: this.backgroundIn(box) };
    const earlier = NEIGHBOURS.map(([x, y]) => brickAt(brick.x + x, brick.y + y))
      .filter(({ layer }) => layer < brick.layer)
      .sort((a, b) => a.layer - b.layer)
      .map((neighbour) => this.#blockOf(neighbour));
    for (const below of earlier) copy(overlapOf(below.box, box), below, block);
    this.solver.solve(block, brick.layer);
    return block;
  }
}

/** Solves one block after another, in one wave. */
class BlockSolver {
  readonly #seed: string;
  readonly #guide?: Guide;
  readonly #solver: Solver;

  constructor(model: Model, { seed, guide }: EndlessOptions) {
    const size = { width: BLOCK.width + model.n - 1, height: BLOCK.height + model.n - 1 };
    const slots = new SlotGrid(size, model.n, false), wave = new Wave(model, slots, FILLS);
    if (!wave.start()) throw noBackgroundError(model);
    this.#seed = seed;
    this.#guide = guide?.(size);
    const parts = this.#guide?.constraints.map((constraint) => constraint(size, model)) ?? [];
    this.#solver = new Solver(wave, {
      random: new Random(seed, "endless"),
      weightBiases: parts.flatMap(({ weightBias }) => weightBias ?? []),
      mixLimits: mixLimitsOf(parts),
      uncounted: nearEdge(slots),
    });
    // Slots that lie outside a hole must not be left to solve.
    const all = slots.all();
    wave.restore(all, all.map(() => 0));
  }

  /** Draws a block's patterns afresh, apart from its rim and the bricks of earlier layers. */
  solve({ box: { x, y }, patterns }: Block, layer: number): void {
    const solver = this.#solver, { wave } = solver, hole = holeOf(layer);
    const restore = (slots: number[]): void =>
      wave.restore(slots, slots.map((slot) => patterns[slot]));
    restore(hole.rim);
    this.#guide?.moveTo(x, y);
    solver.random = new Random(this.#seed, `block ${x} ${y}`);
    if (!solver.fill(hole)) {
      restore(hole.inside);
      this.#solvePatches(new Set(hole.inside));
    }
    for (const slot of hole.inside) patterns[slot] = wave.patternAt(slot);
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

/** Slots this near a block's edge take after the background. The brick must not make up for them. */
const EDGE = 4;

function nearEdge(slots: SlotGrid): Uint8Array {
  const isNear = new Uint8Array(slots.count).fill(1);
  for (const slot of slots.slotsIn(grow({ x: 0, y: 0, ...BLOCK }, -EDGE))) isNear[slot] = 0;
  return isNear;
}

const holeByLayer: Hole[] = [];

/** Every brick of a layer has the same neighbours, so the one in the top row stands for them all. */
function holeOf(layer: number): Hole {
  if (holeByLayer[layer]) return holeByLayer[layer];
  const slots = new SlotGrid(BLOCK, 1, false);
  const inside = slots.slotsIn(grow({ x: 0, y: 0, ...BLOCK }, -1)).filter((slot) => {
    const [x, y] = pointOf(slots, slot);
    return brickAt(layer * WIDTH + x - INSET, y - INSET).layer >= layer;
  });
  const rim = new Set<number>();
  for (const slot of inside) {
    for (let side = 0; side < 4; side++) rim.add(slots.beside(slot, side));
  }
  for (const slot of inside) rim.delete(slot);
  return holeByLayer[layer] = { inside, rim: [...rim] };
}

/** So many patterns that fit themselves are tried as backgrounds, and then maps of these sides. */
const PLAIN_BACKGROUNDS = 3, WRAPPED_SIDES = [22, 26, 20, 30, 25, 21, 18, 24, 28, 15, 33];
const WRAPPED_BACKGROUNDS = 2;
/** Most sides fit soon or never, so all are tried with few repairs before any with many. */
const WRAPPED_REPAIRS = [25, 600];
/** A background is good enough if it leaves no more of a trace than this. */
const GOOD_ENOUGH = 0.15;
/** The plainer backgrounds come first and are easier to fit, so a later one must do clearly better. */
const CLEARLY_LESS = 0.8;
/** A terrain that never appears, such as a thin road, is missed this much more than its share. */
const MISSING = 6;
/** A background is judged by one brick of each layer. */
const TRIAL = { x: 0, y: 0, width: LAYERS * WIDTH, height: HEIGHT };

/**
 * A background shows wherever the blocks find no way to be rid of it: open ground keeps out streets
 * that never end, and a line may run right across. So each is tried until one leaves little trace.
 */
function onBestBackground(model: Model, { seed, guide }: EndlessOptions): Layers {
  const solver = new BlockSolver(model, { seed });
  let best: { layers: Layers; trace: number } | undefined;
  for (const background of backgroundsOf(model, seed)) {
    const layers = new Layers(background, solver);
    const trace = traceOf(layers, model, guide !== undefined);
    if (trace < CLEARLY_LESS * (best?.trace ?? Infinity)) best = { layers, trace };
    if (trace <= GOOD_ENOUGH) break;
  }
  if (best === undefined) throw noBackgroundError(model);
  return best.layers;
}

/** The patterns that fit beside themselves both ways, heaviest first. */
function plainPatterns({ weights, right, down }: Model): number[] {
  const fitsItself = (pattern: number): boolean =>
    [right, down].every((faces) =>
      faces.some(({ firsts, seconds }) => firsts.includes(pattern) && seconds.includes(pattern))
    );
  return [...weights.keys()].filter(fitsItself).sort((a, b) => weights[b] - weights[a]);
}

function* backgroundsOf(model: Model, seed: string): Generator<Grid> {
  for (const pattern of plainPatterns(model).slice(0, PLAIN_BACKGROUNDS)) {
    yield { width: 1, height: 1, cells: [pattern] };
  }
  let found = 0;
  for (const repairs of WRAPPED_REPAIRS) {
    for (const side of WRAPPED_SIDES) {
      const background = wrappedMap(model, seed, side, repairs);
      if (!background) continue;
      yield background;
      if (++found === WRAPPED_BACKGROUNDS) return;
    }
    if (found > 0) return;
  }
}

/** The patterns of a square map whose opposite edges fit, if one is found. */
function wrappedMap(model: Model, seed: string, side: number, repairs: number): Grid | undefined {
  const size = { width: side, height: side };
  const wave = new Wave(model, new SlotGrid(size, model.n, true)), slots = wave.slots.all();
  if (!wave.start()) return undefined;
  const random = new Random(seed, `background ${side}`);
  const solver = new Solver(wave, { random, weightBiases: [], mixLimits: mixLimitsOf([]) });
  if (!solver.solveAgain(slots, [], [], repairs)) return undefined;
  return { ...size, cells: slots.map((slot) => wave.patternAt(slot)) };
}

/**
 * How much the background shows in a brick of each layer. It is the worst of three signs: the mix
 * strays from the model's, a terrain is missing altogether, or the background's own patterns stay
 * more often than their weights explain. A guide sets its own mix, so then only the second counts.
 */
function traceOf(
  layers: Layers,
  { n, windows, weights, shares }: Model,
  isGuided: boolean,
): number {
  const box = TRIAL, count = box.width * box.height;
  const background = layers.backgroundIn(box), chances = normalised(weights), gaps = shares.slice();
  let repeats = 0;
  layers.patternsIn(box).forEach((pattern, slot) => {
    gaps[windows[pattern * n * n]] -= 1 / count;
    repeats += Number(pattern === background[slot]) - chances[background[slot]];
  });
  const missing = shares.reduce((sum, it, item) => gaps[item] === it ? sum + it : sum, 0);
  if (isGuided) return missing;
  const strays = gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / 2;
  return Math.max(strays, MISSING * missing, repeats / count);
}

/**
 * A background catches the eye if this much of its open ground stays in place, beyond what chance
 * would leave, or if it keeps the mix this far from the model's.
 */
const MOSTLY_KEPT = 0.35, FAR_MIX = 0.22;

/**
 * Only terrains that can cover open ground count, other than the commonest. A road that never ends,
 * or a wall of bricks, would repeat in any map.
 */
function showsBackground(layers: Layers, model: Model): boolean {
  const itemOf = (pattern: number): number => model.windows[pattern * model.n * model.n];
  const cells = layers.patternsIn(TRIAL).map(itemOf);
  const counted = plainPatterns(model).slice(1).map(itemOf);
  let kept = 0, most = 0;
  Array.from(layers.backgroundIn(TRIAL), itemOf).forEach((item, cell) => {
    if (!counted.includes(item)) return;
    kept += Number(item === cells[cell]) - model.shares[item];
    most += 1 - model.shares[item];
  });
  return kept > MOSTLY_KEPT * most || mixDistance(model, cells) > FAR_MIX;
}

function noBackgroundError({ source }: Model): InputError {
  return new InputError(
    `this ${source} cannot go on for ever, since no map of it was found whose opposite edges fit. ` +
      (source === "sample"
        ? "Try sampleWrap, a lower n, or an open area in the sample."
        : "Add a tile that fits beside itself both ways."),
  );
}
