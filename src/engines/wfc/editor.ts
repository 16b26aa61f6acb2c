// A finished map that is being edited, with all that must still hold of it. Rerolls are here, and
// pins are in pins.ts.
import { InputError } from "../../core/errors.ts";
import { Random } from "../../core/random.ts";
import { type Box, cellsIn, cellsNear } from "../../grid/box.ts";
import { pointOf } from "../../grid/grid.ts";
import {
  type Constraint,
  type ConstraintParts,
  type Demand,
  mixLimitsOf,
  type Reroll,
} from "./constraints.ts";
import { imposeDemands } from "./demands.ts";
import { PatternIndex } from "./draft.ts";
import { itemsBesides, type Model } from "./model.ts";
import { type ForcedCells, type Inspector, mendFlaws, SolvedMap } from "./redraw.ts";
import { SlotGrid } from "./slot-grid.ts";
import { Solver, type WeightBias } from "./solver.ts";
import { Wave } from "./wave.ts";

const REROLL_TRIES = 6;
/** An area that cannot be redrawn whole is redrawn in overlapping squares of this side. */
const SQUARE = 14;

/** What a map was solved under. */
interface Terms {
  seed: string;
  constraints: readonly Constraint[];
  /** The constraints, as they were set up for the map's model. */
  parts: readonly ConstraintParts[];
  demands: readonly Demand[];
}

export class Editor {
  readonly map: SolvedMap;
  readonly model: Model;
  readonly wraps: boolean;
  /** The map's own biases, such as its shape. */
  readonly guides: WeightBias[];
  /** The cells that only the border holds. */
  border: Set<number> = new Set();
  readonly #solver: Solver;
  readonly #terms: Terms;
  #inspectors: Inspector[] = [];

  /** Takes over a wave, and gives it the map's pattern for each slot. */
  constructor(wave: Wave, patterns: readonly number[], terms: Terms) {
    const { seed, parts, demands } = this.#terms = terms;
    this.model = wave.model;
    this.wraps = wave.slots.wraps;
    this.guides = parts.flatMap(({ weightBias, inspect }) => !inspect && weightBias || []);
    wave.onChange = (): void => {};
    // A pin may open the border, so that is held by the map, where it can be let go.
    imposeDemands(wave, demands.filter(({ isBorder }) => !isBorder));
    const random = new Random(seed, "edits"), mixLimits = mixLimitsOf(parts);
    this.#solver = new Solver(wave, { random, weightBiases: [], mixLimits });
    wave.restore([...patterns.keys()], patterns);
    this.map = new SolvedMap(this.#solver);
    for (const border of demands.filter(({ isBorder }) => isBorder)) {
      this.map.hold(border);
      for (const cell of border.cells) this.border.add(cell);
    }
  }

  /** An editor of a copy of the map, under a model that allows all that this one's does. */
  loosened(model: Model): Editor {
    const { map, wraps } = this, slots = new SlotGrid(map, model.n, wraps);
    const index = new PatternIndex(model), { width, height, cells } = map;
    const grid = { width, height, cells, wrap: wraps };
    const patterns = Array.from(
      { length: slots.count },
      (_, slot) => index.patternAt(grid, ...pointOf(slots, slot)),
    );
    const parts = this.#terms.constraints.map((constraint) => constraint(map, model));
    const editor = new Editor(new Wave(model, slots), patterns, { ...this.#terms, parts });
    editor.map.held = new Map(map.held);
    editor.border = new Set(this.border);
    return editor;
  }

  /** Starts an edit, whose `purpose` names its random stream. */
  begin(purpose: string, biases: readonly WeightBias[], isBalanced: boolean): void {
    const { seed, constraints, parts } = this.#terms;
    // The constraints that inspect the map keep notes, so each edit sets them up afresh.
    const inspecting = constraints.filter((_, index) => parts[index].inspect)
      .map((constraint) => constraint(this.map, this.model));
    this.#inspectors = inspecting.map(({ inspect }) => inspect!);
    this.#solver.random = new Random(seed, purpose);
    this.#solver.weightBiases = [...biases, ...inspecting.flatMap((it) => it.weightBias ?? [])];
    this.#solver.isBalanced = isBalanced;
  }

  /** Whether the shares and connections hold. */
  isFlawless(): boolean {
    return this.#inspectors.every((inspect) => !inspect(this.map));
  }

  /** Meets the shares and connections again. False if that cannot be done. */
  mend(): boolean {
    return !mendFlaws(this.map, this.#inspectors);
  }

  /** Frees the border near some cells. The function returned holds again whatever is still border. */
  openBorder(cells: readonly number[], radius: number): () => void {
    const { map } = this, freed = new Map<number, readonly number[]>();
    for (const cell of cells.flatMap((cell) => cellsNear(map, pointOf(map, cell), radius))) {
      if (!this.border.delete(cell)) continue;
      freed.set(cell, map.held.get(cell)!);
      map.held.delete(cell);
    }
    return () => {
      for (const [cell, items] of freed) {
        if (!items.includes(map.cells[cell])) continue;
        map.held.set(cell, items);
        this.border.add(cell);
      }
    };
  }

  reroll({ area, seed, keep = [], guide, option }: Reroll): void {
    const { map, model } = this, cells = cellsIn(area, map);
    const guides = guide?.(map).flatMap((constraint) => constraint(map, model).weightBias ?? []);
    const force = keep.flatMap((kept) => [kept, itemsBesides(model, kept)])
      .map((items) => ({ cells: cells.filter((cell) => items.includes(map.cells[cell])), items }));
    const undo = map.snapshot(area);
    const mends = (): boolean => {
      const held = new Map(map.held);
      for (const forced of force) map.hold(forced);
      const isMended = this.mend();
      map.held = held;
      return isMended;
    };

    map.bounds = area;
    let isDone = false;
    for (let attempt = 0; attempt < REROLL_TRIES && !isDone; attempt++) {
      this.begin(`reroll ${seed} ${attempt}`, guides ?? this.guides, true);
      const redraw = { box: area, force, keepsPatterns: false, repairs: cells.length };
      isDone = map.redraw(redraw) && mends();
      if (!isDone) undo();
    }
    if (!isDone) isDone = this.#redrawSquares(area, force);
    map.bounds = undefined;
    if (isDone) return;
    throw new InputError(
      `the ${model.source} has no other way to fill this area and fit what lies round it. ` +
        "Make the area larger, keep less, or ease the shares.",
      { option },
    );
  }

  #redrawSquares(area: Box, force: readonly ForcedCells[]): boolean {
    const { map } = this, isBetter = (): boolean => this.isFlawless();
    let isChanged = false;
    for (let y = area.y - SQUARE / 2; y < area.y + area.height; y += SQUARE / 2) {
      for (let x = area.x - SQUARE / 2; x < area.x + area.width; x += SQUARE / 2) {
        const box = { x, y, width: SQUARE, height: SQUARE };
        if (map.redraw({ box, force, keepsPatterns: false, isBetter })) isChanged = true;
      }
    }
    return isChanged;
  }
}
