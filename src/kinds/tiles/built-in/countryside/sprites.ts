// The things that stand in the countryside, seen from the south and lit from the west. Each is drawn
// in hundredths of a cell, round the middle of its base.
import type { Path } from "../../../../art/path.ts";

type SpritePath = Omit<Path, "type">;
export type VectorSprite = SpritePath[];

const LEAF_INK = "#2c4a33", INK = "#4a3c31", WALL = "#fcf5df", SHADED_WALL = "#d9cba8";
const LINE = 1.4;

function solid(d: string, fill: string, stroke: string = INK): SpritePath {
  return { d, fill, stroke, strokeWidth: LINE };
}

function line(d: string, stroke: string, strokeWidth: number = LINE): SpritePath {
  return { d, stroke, strokeWidth };
}

function oak(leaves: string, light: string): VectorSprite {
  return [
    { d: "M-2 0v-8h4v8z", fill: INK },
    solid(
      "M0-6Q-8-2-12-9Q-20-14-14-22Q-14-32-4-31Q4-37 10-29Q19-27 15-18Q19-9 10-7Q5-3 0-6z",
      leaves,
      LEAF_INK,
    ),
    { d: "M-12-21Q-12-30-3-29Q3-34 8-27Q9-20 2-19Q0-12-7-15Q-14-14-12-21z", fill: light },
  ];
}

export const OAKS = [
  oak("#55894a", "#79aa5c"),
  oak("#6a9848", "#97bb62"),
  oak("#497e4c", "#699e5e"),
];
export const AUTUMN_OAK = oak("#a8923e", "#cfb756");

export const PINE: VectorSprite = [
  { d: "M-2 0v-6h4v6z", fill: INK },
  solid("M0-37L8-24H5L11-14H8L14-4Q0-1-14-4L-8-14H-11L-5-24H-8z", "#3b6b52", LEAF_INK),
  { d: "M0-35L-6-25H-3L-9-15H-6L-12-5L-1-4z", fill: "#5a9168" },
];

function house(roof: string): VectorSprite {
  return [
    solid("M-14 0v-11l6-9 6 9H14V0z", WALL),
    { d: "M-2-1v-10h15v10z", fill: SHADED_WALL },
    solid("M-8-20H10l6 10H-2z", roof),
    { d: "M-10 0v-7h4v7zM1-4v-3h3v3zM8-4v-3h3v3z", fill: INK },
  ];
}

function gabledHouse(roof: string): VectorSprite {
  return [
    solid("M-9 0v-17l9-9 9 9V0z", WALL),
    solid("M-12-15L0-28l12 13-3 1L0-23l-9 9z", roof),
    { d: "M-6 0v-7h4v7zM2-4v-3h4v3zM-2-12v-4h4v4z", fill: INK },
  ];
}

export const HOUSES = [
  house("#c4553a"),
  house("#d9793f"),
  house("#caa258"),
  gabledHouse("#a9493a"),
];

export const CHURCH: VectorSprite = [
  solid("M-5 0v-11H15V0z", SHADED_WALL),
  solid("M-5-19H12l5 9H-5z", "#6b7787"),
  solid("M-15 0v-22h11V0z", WALL),
  solid("M-16-22l6.5-15L-3-22z", "#6b7787"),
  { d: "M-12 0v-6q2.5-4 5 0v6zM-11-14v-4h3v4zM1-3v-5h2v5zM8-3v-5h2v5z", fill: INK },
];

export const CASTLE: VectorSprite = [
  solid("M-11-20v-26h4v3h5v-3h4v3h5v-3h4v26z", "#e4dfd2"),
  solid("M-24 0v-24h5v3h5v-3h5v3h6v-3h6v3h6v-3h5v3h5v-3h5V0z", "#d3ccbb"),
  solid("M-35 2v-30h14V2q-7 2-14 0zM21 2v-30h14V2q-7 2-14 0z", "#ece7da"),
  solid("M-37-28l9-16 9 16zM19-28l9-16 9 16zM0-58l12 3-12 4z", "#c4553a"),
  line("M0-46v-12", INK),
  { d: "M-6 0v-9q6-10 12 0v9zM-29-14v-7h3v7zM27-14v-7h3v7zM-2-30v-7h4v7z", fill: INK },
];

export const WINDMILL: VectorSprite = [
  solid("M-9 0l3-25H6L9 0z", WALL),
  solid("M-7-25q7-13 14 0z", "#c4553a"),
  { d: "M-2 0v-7h4v7z", fill: INK },
  solid("M0-25l15-13 4 5-13 7zl13 15-5 4-7-13zl-15 13-4-5 13-7zl-13-15 5-4 7 13z", "#e8d9ae"),
];

/** A skyline runs from `west` up to `top` and down by `east`; `ridge` parts the light from the shade. */
function mountain(
  west: string,
  top: string,
  east: string,
  ridge: string,
  snow?: string,
): VectorSprite {
  const skyline = `M${west} ${top} ${east}`;
  return [
    { d: `${skyline}Q0 8-39 0z`, fill: "#d9d0b4" },
    { d: `M${top} ${east}Q24 4 6 4L${ridge}z`, fill: "#8f8a7f" },
    ...snow ? [{ d: `M${top}l${snow}z`, fill: "#fdfcf7" }] : [],
    line(skyline, INK, 1.7),
  ];
}

export const MOUNTAINS = [
  mountain(
    "-39 0-24-27-18-30",
    "-2-64",
    "10-45 16-42 26-20 39 0",
    "-2-16 3-32-5-43",
    "-10 21 6-3 2 7 5-7 6 4 3-3",
  ),
  mountain(
    "-39 0-28-19-17-42-11-36",
    "5-60",
    "20-31 26-27 39 0",
    "8-15 0-28 7-40",
    "-11 17 6-1 3 6 5-7 7 2",
  ),
  mountain("-39 0-22-19", "-8-46", "4-30 13-37 27-15 39 0", "-2-10-11-20-5-29"),
];

export const HILL: VectorSprite = [
  { d: "M-22 0Q-3-32 22 0Q0 4-22 0z", fill: "#d7de9e" },
  { d: "M0-16Q11-14 22 0L6 2Q10-7 0-16z", fill: "#a9b872" },
  line("M-22 0Q-3-32 22 0", "#6d7f47"),
];

export const TUFT: VectorSprite = [line("M-3 0l-2-4M0 0v-6M3 0l2-4", "#8fa85e", 1.2)];
export const FLOWERS: VectorSprite = [line("M-5 0h.1M1-4h.1M4 2h.1", "#fffbe8", 2.8)];
export const WAVE: VectorSprite = [line("M-12 0q4 3 8-1q4 4 8 0q4 4 8 1", "#c4e5ec")];

export const SHEEP: VectorSprite = [
  line("M-3 0v-3M3 0v-3", INK),
  { ...solid("M-6-5q0-5 6-5t6 5q-1 3-6 3t-6-3z", "#fffdf3"), strokeWidth: 0.8 },
  line("M-6-8l-2 1", INK, 3.4),
];

export const BOAT: VectorSprite = [
  line("M-18 3h12M2 3h14", "#c4e5ec"),
  solid("M-13-5H14L9 1H-9z", "#9a6a43"),
  solid("M1-8v-22Q12-19 12-8zM-2-8v-17l-9 17z", WALL),
];

/** Drawn round its centre, for a road that runs from west to east. */
export const BRIDGE: VectorSprite = [
  { d: "M-10 8h20v7h-20z", fill: "#4b8098" },
  solid("M-20-9Q0-13 20-9V9Q0 13-20 9z", "#e3dbc6"),
  { d: "M-22-5.6H22V5.6H-22z", fill: "#f5e9c0" },
  line("M-20-5.6Q0-8 20-5.6M-20 5.6Q0 8 20 5.6", INK),
];
