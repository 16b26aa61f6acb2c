// Editing a solved map. Rerolls and then pins are each applied by redrawing a box, from a random
// stream of their own, so that adding one leaves the rest of the map as it was.
import { InputError } from "../../core/errors.ts";
import { Random } from "../../core/random.ts";
import { formatNumber } from "../../core/words.ts";
import { type Box, boxAround, boxOfCells, cellsIn, clipBox, grow } from "../../grid/box.ts";
import { OUTWARD } from "../../grid/directions.ts";
import { cellAt, contains, type Point, pointOf, type Size } from "../../grid/grid.ts";
import type { MixLimits } from "./balance.ts";
import {
  type Constraint,
  type ConstraintParts,
  type Demand,
  mixLimitsOf,
  type Reroll,
} from "./constraints.ts";
import { imposeDemands } from "./demands.ts";
import { itemsBesides, type Model } from "./model.ts";
import { type ForcedCells, mendFlaws, SolvedMap } from "./redraw.ts";
import { Solver, type WeightBias } from "./solver.ts";
import type { Wave } from "./wave.ts";

/** A pin's box grows by these margins until the pin fits. */
const MARGINS = [1, 2, 3, 5, 8, 12, 18, 27, 40];
/** Each box is redrawn this many times, and the least change is kept. */
const TRIES = 6;
/** The dead ends that one try may meet. */
const REPAIRS = 12;
/** Once a pin fits, so many larger boxes are tried for a fit that needs no mending. */
const SPARE_MARGINS = 3;
/** A pin on the border opens it this far to either side, or no further than it needs. */
const OPENINGS = [0, 1, 2, 4];
/** A pattern's weight is multiplied by this for each cell that it would change. */
const CHANGE = 0.1;
/** Trimming a change stops after this many squares in a row have not helped. */
const TRIM_TRIES = 40, TRIM_RADII = 8;
/** The rings round a lone pin are roughened until this many cells have changed. */
const ROUGH_CELLS = 30, ROUGH_TRIES = 60;
/** The author is warned of a pin that changes more cells than this, and so many for each of its own. */
const MANY_CHANGES = 200, CHANGES_PER_CELL = 10;

const REROLL_TRIES = 6;
/** An area that cannot be redrawn whole is redrawn in overlapping squares of this side. */
const PATCH = 14;

interface EditOptions {
  seed: string;
  constraints: readonly Constraint[];
  onChange?(slot: number): void;
  warn?(warning: string): void;
}

/**
 * Has `solve` fill the wave without the pins, and then edits that map. Pins that fit no box are
 * demanded of a new map instead, which also finds the ones that clash.
 */
export function solveAndEdit(
  wave: Wave,
  { seed, constraints, onChange, warn }: EditOptions,
  solve: (parts: ConstraintParts[], demands: Demand[]) => number[],
): number[] {
  const { model, slots: { map: size } } = wave;
  const setUp = (): ConstraintParts[] => constraints.map((constraint) => constraint(size, model));
  const parts = setUp(), demands = parts.flatMap(({ demands }) => demands ?? []);
  const pins = parts.flatMap(({ pins }) => pins ?? []);
  const rerolls = parts.flatMap(({ reroll }) => reroll ?? []);
  if (pins.length === 0 && rerolls.length === 0) return solve(parts, demands);

  const edit = (
    parts: ConstraintParts[],
    demands: Demand[],
    pins: Demand[],
  ): number[] | undefined => {
    solve(parts, demands);
    const solver = reopened(wave, demands.filter(({ isBorder }) => !isBorder), mixLimitsOf(parts));
    const borders = demands.filter(({ isBorder }) => isBorder);
    const editor = new Editor(solver, seed, constraints, parts, borders);
    const { cells } = editor.map;
    const changesSince = (before: number[]): number =>
      cells.filter((item, cell) => item !== before[cell]).length;
    for (const request of rerolls) {
      const before = cells.slice();
      editor.reroll(request);
      if (changesSince(before) === 0) warn?.(idleRerollWarning(request, model));
    }
    for (const drawing of drawingsOf(pins)) {
      const before = cells.slice(), isLaid = editor.pin(drawing);
      const changes = isLaid ? changesSince(before) : cells.length;
      if (changes > MANY_CHANGES + CHANGES_PER_CELL * drawing.length) {
        warn?.(farPinWarning(drawing, model, isLaid ? changes : undefined));
      }
      if (!isLaid) return undefined;
    }
    for (let slot = 0; onChange && slot < wave.slots.count; slot++) onChange(slot);
    return cells;
  };
  try {
    const cells = edit(parts, demands, pins);
    if (cells) return cells;
  } catch (error) {
    // The pins may be just what the map lacks, such as a way through its border.
    if (pins.length === 0 || !(error instanceof InputError)) throw error;
  }
  wave.onChange = (): void => {};
  const pinned = pins.flatMap(({ cells }) => [...cells]);
  return edit(setUp(), [...withOpenings(demands, size, pinned, model.n), ...pins], [])!;
}

function idleRerollWarning({ area: { x, y, width, height } }: Reroll, { source }: Model): string {
  return `the reroll of [${x}, ${y}, ${width}, ${height}] changes nothing, since the ${source} ` +
    "filled it in the same way. Try a larger area, or another seed.";
}

/** Without a count of `changes`, the whole map was made again. */
function farPinWarning(drawing: readonly Demand[], { source }: Model, changes?: number): string {
  const pin = `${drawing.length > 1 ? "the drawing that starts with " : ""}${drawing[0].label}`;
  const result = changes
    ? `${formatNumber(changes)} cells changed`
    : "the whole map was made again";
  return `${pin} does not fit what lies round it, so ${result}. To keep more of the map, move the ` +
    `pin, or let that terrain end or turn in more ways in the ${source}.`;
}

/** A solver that holds the wave's finished map, but is bound only by `demands` when it redraws. */
function reopened(wave: Wave, demands: readonly Demand[], mixLimits: MixLimits): Solver {
  const slots = Array.from({ length: wave.slots.count }, (_, slot) => slot);
  const patterns = slots.map((slot) => wave.patternAt(slot));
  wave.onChange = (): void => {};
  imposeDemands(wave, demands);
  const solver = new Solver(wave, { random: new Random("", "edits"), weightBiases: [], mixLimits });
  wave.restore(slots, patterns);
  return solver;
}

/** The pins in runs that share an option. */
function drawingsOf(pins: readonly Demand[]): Demand[][] {
  const drawings: Demand[][] = [];
  pins.forEach((pin, index) => {
    const follows = pin.option && String(pin.option) === String(pins[index - 1]?.option);
    if (follows) drawings.at(-1)!.push(pin);
    else drawings.push([pin]);
  });
  return drawings;
}

/** The demands, with the border open round any of some cells that lie on it. */
function withOpenings(
  demands: readonly Demand[],
  size: Size,
  cells: readonly number[],
  radius: number,
): Demand[] {
  return demands.map((demand) => {
    if (!demand.isBorder) return demand;
    const border = new Set(demand.cells), opened = cells.filter((cell) => border.has(cell));
    for (const cell of cellsNear(size, opened, radius)) border.delete(cell);
    return { ...demand, cells: border };
  });
}

function cellsNear(size: Size, cells: readonly number[], radius: number): number[] {
  return cells.flatMap((cell) =>
    cellsIn(clipBox(boxAround(pointOf(size, cell), radius), size), size)
  );
}

class Editor {
  readonly map: SolvedMap;
  readonly #model: Model;
  /** The map's own biases, such as its shape. */
  readonly #guides: WeightBias[];
  /** The constraints that inspect the map. They keep notes, so each edit sets them up afresh. */
  readonly #inspecting: Constraint[];
  #inspections: ConstraintParts[] = [];
  /** The cells that only the border holds. */
  readonly #border = new Set<number>();

  /** The solver must hold the finished map, and know nothing of `borders`, which may be opened. */
  constructor(
    readonly solver: Solver,
    readonly seed: string,
    constraints: readonly Constraint[],
    parts: readonly ConstraintParts[],
    borders: readonly Demand[],
  ) {
    this.map = new SolvedMap(solver);
    this.#model = solver.wave.model;
    this.#guides = parts.flatMap(({ weightBias, inspect }) => !inspect && weightBias || []);
    this.#inspecting = constraints.filter((_, index) => parts[index].inspect);
    for (const border of borders) {
      this.map.hold(border);
      for (const cell of border.cells) this.#border.add(cell);
    }
  }

  reroll({ area, seed, keep = [], guide, option }: Reroll): void {
    const { map } = this, model = this.#model, cells = cellsIn(area, map);
    const guides = guide?.(map).flatMap((constraint) => constraint(map, model).weightBias ?? []);
    const force = keep.flatMap((kept) => [kept, itemsBesides(model, kept)])
      .map((items) => ({ cells: cells.filter((cell) => items.includes(map.cells[cell])), items }));
    const undo = map.snapshot(area);
    const mends = (): boolean => {
      const held = new Map(map.held);
      for (const forced of force) map.hold(forced);
      const isMended = this.#mend();
      map.held = held;
      return isMended;
    };

    map.bounds = area;
    let isDone = false;
    for (let attempt = 0; attempt < REROLL_TRIES && !isDone; attempt++) {
      this.#begin(`reroll ${seed} ${attempt}`, guides ?? this.#guides);
      this.solver.isBalanced = true;
      const redraw = { box: area, force, keepsPatterns: false, repairs: cells.length };
      isDone = map.redraw(redraw) && mends();
      if (!isDone) undo();
    }
    if (!isDone) isDone = this.#redrawPatches(area, force);
    map.bounds = undefined;
    if (isDone) return;
    throw new InputError(
      `the ${model.source} has no other way to fill this area and fit what lies round it. ` +
        "Make the area larger, keep less, or ease the shares.",
      { option },
    );
  }

  #redrawPatches(area: Box, force: readonly ForcedCells[]): boolean {
    const { map } = this, isBetter = (): boolean => this.#isFlawless();
    let isChanged = false;
    for (let y = area.y - PATCH / 2; y < area.y + area.height; y += PATCH / 2) {
      for (let x = area.x - PATCH / 2; x < area.x + area.width; x += PATCH / 2) {
        const box = { x, y, width: PATCH, height: PATCH };
        if (map.redraw({ box, force, keepsPatterns: false, isBetter })) isChanged = true;
      }
    }
    return isChanged;
  }

  /** Lays some pins together, such as those of one drawing. False if no box has room for them. */
  pin(pins: readonly ForcedCells[]): boolean {
    const { map } = this, cells = pins.flatMap((pin) => [...pin.cells]);
    const unmet = pins.flatMap(({ cells, items }) =>
      [...cells].filter((cell) => !items.includes(map.cells[cell]))
    );
    const onBorder = cells.filter((cell) => this.#border.has(cell));
    this.#open(onBorder, 0);
    for (const pin of pins) map.hold(pin);
    if (unmet.length === 0) return true;

    const focus = boxOfCells(map, unmet), before = map.cells.slice();
    const lay = (opening: number): boolean => {
      this.#begin(`pin ${pointOf(map, cells[0])}`, [...this.#guides, this.#keepCells(before)]);
      const close = this.#open(onBorder, opening);
      const fits = this.#fit(focus, before) && this.#mend();
      close();
      return fits;
    };
    const undo = onBorder.length > 0 &&
      map.snapshot({ x: 0, y: 0, width: map.width, height: map.height });
    const isLaid = (undo ? OPENINGS : [0]).some((opening) => {
      if (undo) undo();
      return lay(opening);
    });
    if (!isLaid) return false;
    this.#trim(grow(focus, MARGINS.at(-1)!), before, ROUGH_CELLS + unmet.length - 1);
    // Larger windows and tiles draw straight lines on purpose.
    if (cells.length === 1 && this.#model.n === 2) this.#roughen(pointOf(map, cells[0]), before);
    return true;
  }

  /** Frees the border near some cells. The function returned holds again whatever is still border. */
  #open(cells: readonly number[], radius: number): () => void {
    const { map } = this, freed = new Map<number, readonly number[]>();
    for (const cell of cellsNear(map, cells, radius)) {
      if (!this.#border.delete(cell)) continue;
      freed.set(cell, map.held.get(cell)!);
      map.held.delete(cell);
    }
    return () => {
      for (const [cell, items] of freed) {
        if (!items.includes(map.cells[cell])) continue;
        map.held.set(cell, items);
        this.#border.add(cell);
      }
    };
  }

  /** Redraws ever larger boxes until the held cells fit, and keeps the least change. */
  #fit(focus: Box, before: readonly number[]): boolean {
    const { map } = this;
    let best: { changes: number; isFlawless: boolean; redo(): void } | undefined;
    let spare = SPARE_MARGINS;
    for (const margin of MARGINS) {
      const box = grow(focus, margin + this.#model.n - 1), undo = map.snapshot(box);
      for (let attempt = 0; attempt < TRIES; attempt++) {
        // Keeping the old patterns can leave a hole that nothing fits, so some tries only favour them.
        const keepsPatterns = attempt < TRIES / 2 || best !== undefined;
        if (!map.redraw({ box, keepsPatterns, focus, repairs: REPAIRS })) continue;
        const changes = this.#changesIn(box, before).length;
        const isFewer = changes < (best?.changes ?? Infinity);
        const isFlawless = (isFewer || !best?.isFlawless) && this.#isFlawless();
        if (isFlawless || isFewer && !best?.isFlawless) {
          best = { changes, isFlawless, redo: map.snapshot(box) };
        }
        undo();
      }
      if (best && (best.isFlawless || spare-- === 0)) break;
    }
    best?.redo();
    return best !== undefined;
  }

  /** Takes back, square by square, whatever a large change can do without. */
  #trim(reach: Box, before: readonly number[], enough: number): void {
    const { map } = this;
    let changed = this.#changesIn(reach, before);
    for (let idle = 0; idle < TRIM_TRIES && changed.length > enough; idle++) {
      const box = boxAround(
        pointOf(map, map.random.pick(changed)),
        3 + map.random.below(TRIM_RADII),
      );
      const count = this.#changesIn(box, before).length;
      const isBetter = (): boolean =>
        this.#changesIn(box, before).length < count && this.#isFlawless();
      if (!map.redraw({ box, isBetter })) continue;
      changed = this.#changesIn(reach, before);
      idle = 0;
    }
  }

  /**
   * The least change round a peak in the sea is a square of hills in a square of shore. This lets
   * each ring spill outwards here and there, so that it looks like the rest of the map.
   */
  #roughen(centre: Point, before: readonly number[]): void {
    const { map } = this, reach = boxAround(centre, MARGINS[4]);
    let changed = this.#changesIn(reach, before);
    if (changed.length < 9) return;
    for (let attempt = 0; attempt < ROUGH_TRIES && changed.length < ROUGH_CELLS; attempt++) {
      const from = map.random.pick(changed), [x, y] = pointOf(map, from);
      const [dx, dy] = map.random.pick(OUTWARD), to: Point = [x + dx, y + dy];
      if (!contains(map, to) || map.cells[cellAt(map, to)] === map.cells[from]) continue;
      const isOutward = dx * (x - centre[0]) + dy * (y - centre[1]) > 0;
      if (!isOutward) continue;
      map.redraw({
        box: boxAround(to, 3),
        focus: boxAround(to, 0),
        force: [{ cells: [cellAt(map, to)], items: [map.cells[from]] }],
        isBetter: () =>
          this.#changesIn(reach, before).length <= ROUGH_CELLS &&
          this.#isFlawless(),
      });
      changed = this.#changesIn(reach, before);
    }
  }

  #changesIn(box: Box, before: readonly number[]): number[] {
    return cellsIn(box, this.map).filter((cell) => this.map.cells[cell] !== before[cell]);
  }

  /** A bias towards the patterns that leave most cells as they were. */
  #keepCells(before: readonly number[]): WeightBias {
    const { map } = this, { n, weights, windows } = this.#model;
    const factors = new Float64Array(weights.length);
    return (corner) => {
      const [x, y] = pointOf(map, corner);
      factors.fill(1);
      cellsIn({ x, y, width: n, height: n }, map).forEach((cell, place) => {
        for (let pattern = 0; pattern < factors.length; pattern++) {
          if (windows[pattern * n * n + place] !== before[cell]) factors[pattern] *= CHANGE;
        }
      });
      return factors;
    };
  }

  #begin(purpose: string, biases: readonly WeightBias[]): void {
    this.#inspections = this.#inspecting.map((constraint) => constraint(this.map, this.#model));
    const tilts = this.#inspections.flatMap(({ weightBias }) => weightBias ?? []);
    this.solver.random = new Random(this.seed, purpose);
    this.solver.weightBiases = [...biases, ...tilts];
    this.solver.isBalanced = false;
  }

  #isFlawless(): boolean {
    return this.#inspections.every(({ inspect }) => !inspect!(this.map));
  }

  /** Meets the shares and connections again. False if that cannot be done. */
  #mend(): boolean {
    return !mendFlaws(this.map, this.#inspections.map(({ inspect }) => inspect!));
  }
}
