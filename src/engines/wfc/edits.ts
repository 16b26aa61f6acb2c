// Editing a solved map. Rerolls and then pins are each applied to a part of it, from a random stream
// of their own, so that adding one leaves the rest of the map as it was.
import { InputError } from "../../core/errors.ts";
import { formatNumber } from "../../core/words.ts";
import { cellsNear } from "../../grid/box.ts";
import { pointOf, type Size } from "../../grid/grid.ts";
import type { Constraint, ConstraintParts, Demand, Reroll } from "./constraints.ts";
import { Editor } from "./editor.ts";
import type { Model } from "./model.ts";
import { keepCells, PinLayer } from "./pins.ts";
import { SlotGrid } from "./slot-grid.ts";
import { Wave } from "./wave.ts";

/** The author is warned of a pin that changes more cells than this, and so many for each of its own. */
const MANY_CHANGES = 200, CHANGES_PER_CELL = 10;

export interface EditOptions {
  seed: string;
  constraints?: readonly Constraint[];
  /**
   * Models for a pin or a connection that the map's own could make only by a large change. Each
   * allows every map that the one before it does.
   */
  looser?(): Model[];
  /** Hears of the loosest of those that was needed. */
  onLoosened?(model: Model): void;
  /** Hears of each cell that the edits change. */
  watch?(cell: number, item: number): void;
  /** Hears of a pin that changes much of the map, and of a reroll that changes none of it. */
  warn?(warning: string): void;
}

/** Fills a wave under some constraints, and returns its cells. */
type Solve = (wave: Wave, parts: ConstraintParts[], demands: Demand[]) => number[];

/**
 * Has `solve` fill the wave without the pins, and then edits that map. If a pin cannot be fitted in,
 * the pins so far are demanded of a new map that is much like it, which also finds the ones that clash.
 */
export function solveAndEdit(wave: Wave, options: EditOptions, solve: Solve): number[] {
  const { seed, constraints = [], looser = () => [], onLoosened, watch, warn } = options;
  const { model, slots } = wave, size = slots.map;
  const setUp = (model: Model): ConstraintParts[] => constraints.map((it) => it(size, model));
  const parts = setUp(model), demands = parts.flatMap(({ demands }) => demands ?? []);
  const pins = parts.flatMap(({ pins }) => pins ?? []);
  const rerolls = parts.flatMap(({ reroll }) => reroll ?? []);
  if (pins.length === 0 && rerolls.length === 0) return solve(wave, parts, demands);

  /** The cells that a watcher has been told of. */
  let solved: number[] = [];
  const editorOf = (wave: Wave, parts: ConstraintParts[], demands: Demand[]): Editor =>
    new Editor(wave, [...wave.patterns], { seed, constraints, parts, demands });
  const rerolled = (parts: ConstraintParts[], demands: Demand[]): Editor => {
    solved = solve(wave, parts, demands);
    const editor = editorOf(wave, parts, demands);
    for (const request of rerolls) {
      const before = editor.map.cells.slice();
      editor.reroll(request);
      if (countChanges(before, editor.map.cells) === 0) warn?.(idleRerollWarning(request, model));
    }
    return editor;
  };
  const remade = (model: Model, before: number[], pins: Demand[]): Editor => {
    const wave = new Wave(model, new SlotGrid(size, model.n, slots.wraps));
    const parts = setUp(model), all = withPins(demands, size, pins, model.n);
    const likeBefore = { draft: before, weightBias: keepCells(size, model, before) };
    solved = solve(wave, [likeBefore, ...parts], all);
    return editorOf(wave, parts, all);
  };
  const shown = (editor: Editor): number[] => {
    const { cells } = editor.map;
    cells.forEach((item, cell) => item === solved[cell] || watch?.(cell, item));
    if (editor.model !== model) onLoosened?.(editor.model);
    return cells;
  };

  let editor: Editor;
  try {
    editor = rerolled(parts, demands);
  } catch (error) {
    // The pins may be just what the map lacks, such as a way through its border. But while a looser
    // model is left, that may give the map that the author saw before adding them.
    if (pins.length === 0 || !(error instanceof InputError) || looser().length > 0) throw error;
    return shown(rerolled(setUp(model), withPins(demands, size, pins, model.n)));
  }
  if (pins.length === 0) return shown(editor);
  let layer = new PinLayer(editor, looser()), count = 0;
  for (const drawing of drawingsOf(pins)) {
    const before = layer.editor.map.cells.slice();
    count += drawing.length;
    if (!layer.lay(drawing)) {
      layer = new PinLayer(remade(layer.loosest, before, pins.slice(0, count)), []);
    }
    const changes = countChanges(before, layer.editor.map.cells);
    if (changes > MANY_CHANGES + CHANGES_PER_CELL * drawing.length) {
      warn?.(farPinWarning(drawing, model, changes));
    }
  }
  return shown(layer.editor);
}

function countChanges(before: readonly number[], after: readonly number[]): number {
  return after.reduce((count, item, cell) => item === before[cell] ? count : count + 1, 0);
}

function idleRerollWarning({ area: { x, y, width, height } }: Reroll, { source }: Model): string {
  return `the reroll of [${x}, ${y}, ${width}, ${height}] changes nothing, since the ${source} ` +
    "filled it in the same way. Try a larger area, or another seed.";
}

function farPinWarning(drawing: readonly Demand[], { source }: Model, changes: number): string {
  const pin = `${drawing.length > 1 ? "the drawing that starts with " : ""}${drawing[0].label}`;
  return `${pin} does not fit what lies round it, so ${formatNumber(changes)} cells changed. To ` +
    `keep more of the map, move the pin, or let that terrain end or turn in more ways in the ${source}.`;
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

/** The demands and some pins, with the border open within `radius` of any pin that lies on it. */
function withPins(demands: Demand[], size: Size, pins: Demand[], radius: number): Demand[] {
  const pinned = pins.flatMap(({ cells }) => [...cells]);
  return demands.map((demand) => {
    if (!demand.isBorder) return demand;
    const border = new Set(demand.cells), opened = pinned.filter((cell) => border.has(cell));
    const near = opened.flatMap((cell) => cellsNear(size, pointOf(size, cell), radius));
    for (const cell of near) border.delete(cell);
    return { ...demand, cells: border };
  }).concat(pins);
}
