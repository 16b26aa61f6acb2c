import { type Learning, learnModel } from "../../../src/engines/wfc/mod.ts";

/** A sample from rows of digits, each of which is a legend index. */
function lesson(rows: string, rules: Partial<Learning> = {}) {
  const lines = rows.trim().split(/\s+/);
  const sample = {
    width: lines[0].length,
    height: lines.length,
    cells: [...lines.join("")].map(Number),
  };
  const learning: Learning = { n: 2, symmetry: "all", sampleWrap: false, ground: false, ...rules };
  return { sample, learning, model: learnModel(sample, learning) };
}

export type Lesson = ReturnType<typeof lesson>;

export const SEA = 0, SAND = 1, WOODS = 2;

/** Sea and woods never touch. */
export const coast = lesson(`
  0000000000
  0001111000
  0011221100
  0112222110
  0122222210
  0112222110
  0011121100
  0000111000
  0000000000
`);

export const WALL = 0, FLOOR = 1;

/** Rooms that are mostly shut, with a few straight corridors. */
export const cellars = lesson(
  `
  00000000000000
  01111000011100
  01111111111100
  01111000011100
  01111000000000
  00100000000000
  00100001111000
  00100001111000
  01110001111000
  01110001111000
  01110000000000
  00000000000000
`,
  { n: 3, sampleWrap: true },
);

export const chessboard = lesson("01 10", { sampleWrap: true });

/** Dots that can never touch. */
export const dots = lesson("0000 0100 0000 0000");
