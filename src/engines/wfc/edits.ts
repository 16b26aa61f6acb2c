// Editing a solved map. Rerolls and then pins are each applied to a part of it, from a random stream
// of their own, so that adding one leaves the rest of the map as it was.
import { InputError } from "../../core/errors.ts";
import { formatNumber } from "../../core/words.ts";
import type { Size } from "../../grid/grid.ts";
import type { Constraint, ConstraintParts, Demand, Reroll } from "./constraints.ts";
import { cellsNear, Editor } from "./editor.ts";
import type { Model } from "./model.ts";
import { keepCells, PinLayer } from "./pins.ts";
import type { Wave } from "./wave.ts";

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

/**
 * Has `solve` fill the wave without the pins, and then edits that map. If a pin cannot be fitted in,
 * the pins are demanded of a new map that is much like it, which also finds the ones that clash.
 */
export function solveAndEdit(
  wave: Wave,
  { seed, constraints = [], looser, onLoosened, watch, warn }: EditOptions,
  solve: (parts: ConstraintParts[], demands: Demand[]) => number[],
): number[] {
  const { model, slots: { map: size } } = wave;
  const setUp = (): ConstraintParts[] => constraints.map((constraint) => constraint(size, model));
  const parts = setUp(), demands = parts.flatMap(({ demands }) => demands ?? []);
  const pins = parts.flatMap(({ pins }) => pins ?? []);
  const rerolls = parts.flatMap(({ reroll }) => reroll ?? []);
  if (pins.length === 0 && rerolls.length === 0) return solve(parts, demands);

  let solved: number[] = [];
  const rerolled = (parts: ConstraintParts[], demands: Demand[]): Editor => {
    solved = solve(parts, demands);
    const editor = new Editor(wave, [...wave.patterns], { seed, constraints, parts, demands });
    for (const request of rerolls) {
      const before = editor.map.cells.slice();
      editor.reroll(request);
      if (countChanges(before, editor.map.cells) === 0) warn?.(idleRerollWarning(request, model));
    }
    return editor;
  };
  const shown = ({ map: { cells } }: Editor): number[] => {
    cells.forEach((item, cell) => item === solved[cell] || watch?.(cell, item));
    return cells;
  };
  const warnIfFar = (drawing: Demand[], before: number[], { map }: Editor): void => {
    const changes = countChanges(before, map.cells);
    if (changes <= MANY_CHANGES + CHANGES_PER_CELL * drawing.length) return;
    warn?.(farPinWarning(drawing, model, changes));
  };
  const remade = (before?: number[]): Editor => {
    wave.onChange = (): void => {};
    const pinned = pins.flatMap(({ cells }) => [...cells]);
    return rerolled(
      [...setUp(), ...before ? [{ weightBias: keepCells(size, model, before) }] : []],
      [...withOpenings(demands, size, pinned, model.n), ...pins],
    );
  };

  let editor: Editor;
  try {
    editor = rerolled(parts, demands);
  } catch (error) {
    // The pins may be just what the map lacks, such as a way through its border.
    if (pins.length === 0 || !(error instanceof InputError)) throw error;
    return shown(remade());
  }
  if (pins.length === 0) return shown(editor);
  const layer = new PinLayer(editor, looser?.() ?? []);
  for (const drawing of drawingsOf(pins)) {
    const before = layer.editor.map.cells.slice(), isLaid = layer.lay(drawing);
    editor = isLaid ? layer.editor : remade(before);
    warnIfFar(drawing, before, editor);
    if (!isLaid) break;
  }
  if (editor.model !== model) onLoosened?.(editor.model);
  return shown(editor);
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
