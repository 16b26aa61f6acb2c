// The maps and scenarios of the Moving AI pathfinding benchmarks.
import type { Terrain } from "../art/ground.ts";
import { InputError } from "../core/errors.ts";
import { countOf } from "../core/words.ts";
import type { Point, Size } from "../grid/grid.ts";
import { linesOf } from "./rows.ts";
import { checkGridSize, gridOfRows, type SymbolGrid } from "./symbols.ts";

/** The format's own symbols. Water cannot be entered from land, so it is blocked. */
export const MOVING_AI_TERRAINS: Record<string, Omit<Terrain, "color">> = {
  ".": { name: "ground", look: "plain", cost: 1 },
  "G": { name: "grass", look: "plain", cost: 1 },
  "S": { name: "swamp", look: "marsh", cost: 1 },
  "T": { name: "trees", look: "forest", cost: null },
  "W": { name: "water", look: "water", cost: null },
  "@": { name: "out of bounds", look: "wall", cost: null },
  "O": { name: "outside", look: "wall", cost: null },
};

export interface Query {
  line: number;
  /** Of the map that the query was made for. */
  size: Size;
  from: Point;
  to: Point;
}

export function isMovingAiMap(text: string): boolean {
  return /^\s*type\s+octile\b/i.test(text);
}

export function readMovingAiMap(text: string): SymbolGrid {
  const lines = linesOf(text).map(({ line, text }) => ({ line, symbols: text.trim() }))
    .filter(({ symbols }) => symbols !== "");
  const header = lines.splice(0, 4).map(({ symbols }) => symbols).join("\n");
  const [height, width] = [/^height\s+(\d+)$/im, /^width\s+(\d+)$/im]
    .map((pattern) => Number(pattern.exec(header)?.[1]));
  if (!(width > 0 && height > 0 && /\nmap$/i.test(header))) {
    throw new InputError(
      'a Moving AI map must begin with the lines "type octile", "height N", "width N" and "map".',
      { line: 1 },
    );
  }
  checkGridSize({ width, height });
  const grid = gridOfRows(lines);
  if (grid.width === width && grid.height === height) return grid;
  throw new InputError(
    `the header says ${width}×${height}, but there are ${countOf(grid.height, "row")} of ` +
      `${countOf(grid.width, "cell")}. Correct the header, or restore what is missing.`,
    { line: lines.at(-1)!.line },
  );
}

export function readScenario(text: string): Query[] {
  // Bucket, map (whose name may hold spaces), width, height, start, goal and the best length.
  const pattern = /^\d+\s.*\S((?:\s+-?\d+){6})\s+[\d.]+(?:e[-+]?\d+)?$/i;
  const queries: Query[] = [];
  for (const [index, row] of text.split(/\r*\n|\r/).entries()) {
    const line = index + 1, fields = row.trim().replace(/\s+/g, " ");
    if (fields === "" || /^version\b/i.test(fields)) continue;
    const numbers = pattern.exec(fields)?.[1].trim().split(" ").map(Number);
    if (numbers === undefined) {
      throw new InputError(
        "a query must have nine fields: bucket, map, width, height, start x and y, goal x and y, " +
          "and length.",
        { line },
      );
    }
    const [width, height, fromX, fromY, toX, toY] = numbers;
    queries.push({ line, size: { width, height }, from: [fromX, fromY], to: [toX, toY] });
  }
  if (queries.length === 0) throw new InputError("there are no queries in this scenario.");
  return queries;
}
