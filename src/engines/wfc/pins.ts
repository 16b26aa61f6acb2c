// Laying pins on a finished map, so that as few other cells change as can be. A sample's smallest
// island or shortest road may be large, so a pin that would change many cells is fitted in by a
// looser model, if there is one, and the rest of the map stays as it is.
import { LIMITS } from "../../core/limits.ts";
import { type Box, boxAround, boxOfCells, cellsIn, grow } from "../../grid/box.ts";
import { OUTWARD } from "../../grid/directions.ts";
import { cellAt, contains, type Point, pointOf, type Size } from "../../grid/grid.ts";
import type { Editor } from "./editor.ts";
import { leastChanges, only } from "./least-change.ts";
import type { Model } from "./model.ts";
import type { ForcedCells } from "./redraw.ts";
import type { WeightBias } from "./solver.ts";

/** A pin should change no more cells than this, and a drawing so many more for each further cell. */
const FEW_CHANGES = 30, CHANGES_PER_CELL = 1.5;
/** A pin on the border opens it this far to either side, or no further than it needs. */
const OPENINGS = [0, 1, 2, 4];
/** The search for the least change takes on this many pinned cells, and this many changes too many. */
const MOST_SEARCHED = 150;
/** So many of the least changes are tried for one that needs no mending, and so many are mended. */
const PATCH_TRIES = 40, MENDED_TRIES = 4;

/** For tiles, and past those limits, a box is redrawn. It grows by these margins until the pin fits. */
const MARGINS = [1, 2, 3, 5, 8, 12, 18, 27, 40];
/** Each box is redrawn this many times, and one try may meet so many dead ends. */
const BOX_TRIES = 6, REPAIRS = 12;
/** Once a drawing fits, so many larger boxes are tried for a fit that needs no mending. */
const SPARE_MARGINS = 3;
/** Trimming a change stops after this many squares in a row have not helped. They have these radii. */
const TRIM_TRIES = 40, LEAST_TRIM = 3, TRIM_RADII = 8;
/** A pattern's weight is multiplied by this for each cell that it would change. */
const CHANGE = 0.1;

/** A lone pin's change is roughened if it has this many cells, which fill this much of their box. */
const LEAST_RINGED = 9, FULL = 0.75;
const RING_RADIUS = 8, ROUGH_TRIES = 60;

export class PinLayer {
  /** The map's own model, and then ever looser ones. */
  readonly #models: Model[];

  /** `editor` is replaced when a pin needs a looser model than its own. */
  constructor(public editor: Editor, looser: readonly Model[]) {
    const fitsMemory = ({ weights }: Model): boolean =>
      editor.map.cells.length * weights.length <= LIMITS.cellPatterns;
    this.#models = [editor.model, ...looser.filter(fitsMemory)];
  }

  get loosest(): Model {
    return this.#models.at(-1)!;
  }

  /** Lays some pins together, such as those of one drawing. False if there is no room for them. */
  lay(pins: readonly ForcedCells[]): boolean {
    const { map, border } = this.editor, cells = pins.flatMap((pin) => [...pin.cells]);
    const unmet = pins.flatMap(({ cells, items }) =>
      [...cells].filter((cell) => !items.includes(map.cells[cell]))
    );
    const onBorder = cells.filter((cell) => border.has(cell));
    this.editor.openBorder(onBorder, 0);
    for (const pin of pins) map.hold(pin);
    if (unmet.length === 0) return true;

    const loosestSoFar = this.#models.indexOf(this.editor.model);
    let { editor } = this;
    for (const [index, model] of this.#models.entries()) {
      if (index > loosestSoFar) editor = editor.loosened(model);
      const fitting = new Fitting(editor, cells, unmet), isLast = model === this.loosest;
      const isLaid = (onBorder.length > 0 ? OPENINGS : [0]).some((opening) => {
        const close = editor.openBorder(onBorder, opening), fits = fitting.fit(model, isLast);
        close();
        return fits;
      });
      if (!isLaid) continue;
      // Larger windows and tiles draw straight lines on purpose.
      if (cells.length === 1 && this.#models[0].n === 2) fitting.roughen();
      this.editor = editor;
      return true;
    }
    return false;
  }
}

/** The tries at fitting one pin or drawing into a map that already holds its cells. */
class Fitting {
  readonly #before: readonly number[];
  /** No more cells than this should change. */
  readonly #few: number;
  /** The best try so far. */
  #best?: { changes: number; redo(): void };
  #mendsLeft = 0;

  /** `unmet` are those of the pinned `cells` that must change. */
  constructor(readonly editor: Editor, readonly cells: number[], readonly unmet: number[]) {
    this.#before = editor.map.cells.slice();
    this.#few = FEW_CHANGES + CHANGES_PER_CELL * (cells.length - 1);
  }

  /**
   * Makes the least change that it finds, which must be a small one unless this is the last resort.
   * False, with the map as it was, if there is none.
   */
  fit(model: Model, isLastResort: boolean): boolean {
    const { editor } = this, { map } = editor, few = this.#few;
    const biases = [...editor.guides, keepCells(map, editor.model, this.#before)];
    editor.begin(`pin ${pointOf(map, this.cells[0])}`, biases, false);
    this.#mendsLeft = MENDED_TRIES;
    const isSearched = model.n > 1 && this.unmet.length <= MOST_SEARCHED;
    if (isSearched) this.#tryLeastChanges(model, isLastResort ? few + MOST_SEARCHED : few);
    const isSmall = (): boolean => this.#best !== undefined && this.#best.changes <= few;
    if (!isSmall() && (isLastResort || !isSearched)) this.#tryBoxes();
    if (!this.#best || !isSmall() && !isLastResort) return false;
    this.#best.redo();
    if (!isSmall()) this.#trim();
    return true;
  }

  #tryLeastChanges(model: Model, mostChanges: number): void {
    const { map, wraps, model: { n } } = this.editor;
    let tries = 0;
    for (const changes of leastChanges(map, model, wraps, mostChanges)) {
      if (changes.size >= (this.#best?.changes ?? Infinity) || tries++ === PATCH_TRIES) return;
      const box = grow(boxOfCells(map, changes.keys()), n - 1), undo = map.snapshot(box);
      const force = cellsIn(box, map)
        .map((cell) => ({ cells: [cell], items: only(changes.get(cell) ?? map.cells[cell]) }));
      if (map.redraw({ box, force })) this.#judge(box);
      undo();
    }
  }

  /** Redraws ever larger boxes until the held cells fit. */
  #tryBoxes(): void {
    const { map, model } = this.editor, focus = boxOfCells(map, this.unmet);
    let hasFitted = false, spare = SPARE_MARGINS;
    for (const margin of MARGINS) {
      const box = grow(focus, margin + model.n - 1), undo = map.snapshot(box);
      for (let attempt = 0; attempt < BOX_TRIES; attempt++) {
        // Keeping the old patterns can leave a hole that nothing fits, so some tries only favour them.
        const keepsPatterns = attempt < BOX_TRIES / 2 || hasFitted;
        if (!map.redraw({ box, keepsPatterns, focus, repairs: REPAIRS })) continue;
        this.#judge(box);
        hasFitted = true;
        undo();
      }
      if (hasFitted && (this.#best || spare-- === 0)) return;
    }
  }

  /** Notes a map that has changed only in `box`, if it is the best so far. Any mending is undone. */
  #judge(box: Box): void {
    const { editor } = this, { map } = editor;
    const note = (changed: Box): void => {
      const changes = this.#changesIn(changed).length;
      if (changes >= (this.#best?.changes ?? Infinity)) return;
      this.#best = { changes, redo: map.snapshot(changed) };
    };
    if (editor.isFlawless()) return note(box);
    if (this.#mendsLeft-- <= 0) return;
    // The margin takes in the windows that cross the edges of a map that wraps.
    const whole = grow({ x: 0, y: 0, width: map.width, height: map.height }, editor.model.n);
    const undo = map.snapshot(whole);
    if (editor.mend()) note(whole);
    // Mending is slow to give up, and would most likely fail again.
    else this.#mendsLeft = 0;
    undo();
  }

  /** Takes back, square by square, whatever a large change can do without. */
  #trim(): void {
    const { editor } = this, { map } = editor;
    const reach = grow(boxOfCells(map, this.unmet), MARGINS.at(-1)!);
    let changed = this.#changesIn(reach);
    for (let idle = 0; idle < TRIM_TRIES && changed.length > this.#few; idle++) {
      const centre = pointOf(map, map.random.pick(changed));
      const box = boxAround(centre, LEAST_TRIM + map.random.below(TRIM_RADII));
      const count = this.#changesIn(box).length;
      const isBetter = (): boolean => this.#changesIn(box).length < count && editor.isFlawless();
      if (!map.redraw({ box, isBetter })) continue;
      changed = this.#changesIn(reach);
      idle = 0;
    }
  }

  /**
   * The least change round a peak in the sea is a square of hills in a square of shore. This lets
   * each ring spill outwards here and there, so that it looks like the rest of the map.
   */
  roughen(): void {
    const { editor } = this, { map } = editor;
    const centre = pointOf(map, this.cells[0]), reach = boxAround(centre, RING_RADIUS);
    let changed = this.#changesIn(reach);
    const { width, height } = boxOfCells(map, changed);
    const isSquare = changed.length >= Math.max(LEAST_RINGED, FULL * width * height);
    if (!isSquare || this.#best!.changes > changed.length) return;
    for (let attempt = 0; attempt < ROUGH_TRIES && changed.length < FEW_CHANGES; attempt++) {
      const from = map.random.pick(changed), [x, y] = pointOf(map, from);
      const [dx, dy] = map.random.pick(OUTWARD), to: Point = [x + dx, y + dy];
      if (!contains(map, to) || map.cells[cellAt(map, to)] === map.cells[from]) continue;
      const isOutward = dx * (x - centre[0]) + dy * (y - centre[1]) > 0;
      if (!isOutward) continue;
      const box = boxAround(to, 3);
      map.redraw({
        box,
        focus: boxAround(to, 0),
        force: [{ cells: [cellAt(map, to)], items: [map.cells[from]] }],
        isBetter: () =>
          this.#changesIn(grow(reach, 4)).length <= FEW_CHANGES && editor.isFlawless(),
      });
      changed = this.#changesIn(reach);
    }
  }

  #changesIn(box: Box): number[] {
    const { map } = this.editor;
    return cellsIn(box, map).filter((cell) => map.cells[cell] !== this.#before[cell]);
  }
}

/** A bias towards the patterns that leave most cells as they were. */
export function keepCells(size: Size, model: Model, before: readonly number[]): WeightBias {
  const { n, weights, windows } = model, factors = new Float64Array(weights.length);
  return (corner) => {
    const [x, y] = pointOf(size, corner);
    factors.fill(1);
    cellsIn({ x, y, width: n, height: n }, size).forEach((cell, place) => {
      for (let pattern = 0; pattern < factors.length; pattern++) {
        if (windows[pattern * n * n + place] !== before[cell]) factors[pattern] *= CHANGE;
      }
    });
    return factors;
  };
}
