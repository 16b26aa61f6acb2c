// Celtic interlace. Cords cross at the middle of a tile's edge or turn back short of it, and run
// clockwise from each crossing to the next. Each leaves a crossing on top and reaches the next one
// beneath, so over and under alternate along every cord, however the tiles are laid.
//
//          north
//        ┌───╳───┐
//        │ ╱   ╲ │      three crossings, and a turn at the south edge
//   west ╳   ◆   ╳ east
//        │ ╲___╱ │
//        └───────┘
import svgpath from "svgpath";
import { CELL_OUTLINE, fitArea, fitPath } from "../../../art/clip.ts";
import { mix } from "../../../art/color.ts";
import { flatten, outlineStroke } from "../../../art/flatten.ts";
import type { Path } from "../../../art/path.ts";
import { type LabelledTile, labelledTileset } from "../../../formats/tileset/labelled.ts";
import { type Edges, findSubset, type Tileset } from "../../../formats/tileset/tileset.ts";
import { CLOCKWISE } from "../../../grid/orientation.ts";

const GROUND = "#16203a", OUTLINE = "#0a0f1e", STUD = "#efe3c2";
const COLOR_BY_CORD = { gold: "#e2ad45", jade: "#3fa79a", red: "#c9493d" };
type Cord = keyof typeof COLOR_BY_CORD;

const CORDS_BY_SUBSET = new Map<string, Cord[]>([
  ["gold", ["gold"]],
  ["gold and jade", ["gold", "jade"]],
  ["gold and red", ["gold", "red"]],
  ["three colours", ["gold", "jade", "red"]],
]);

/** Indexed by the number of quarter turns that a cord makes, starting from the north edge. */
const CORD_BY_QUARTERS = [
  "",
  "M.46-.04L1.04.54",
  "M.46-.04L.64.14Q.81.31.81.5T.64.86L.46 1.04",
  "M.46-.04L.64.14C.8.3.84.55.82.82C.55.84.3.8.14.64L-.04.46",
  "M.46-.04L.64.14C.8.3.87.62.68.76Q.5.88.32.76C.13.62.2.3.36.14L.54-.04",
];
/** The far half of the two-quarter cord, and the clasp across its middle. */
const PAST_CLASP = "M.81.5Q.81.69.64.86L.46 1.04",
  CLASP = "M.81.44V.56",
  CLASP_FACE = "M.81.462V.538";
const TURN = "turn";

/** Each shape of tile, by the edges that it has crossings on, clockwise from the north. */
const SHAPES = [
  { family: "plait", crossed: [0, 1, 2, 3], weight: 6 },
  { family: "bend", crossed: [0, 1, 2], weight: 8 },
  // A cord changes colour under a clasp. Without this way out, closing the last gap in a large map
  // could need a whole cord recoloured, which no local repair can do.
  { family: "clasp", crossed: [0, 1, 2], weight: 0.0001, hasClasp: true },
  { family: "twist", crossed: [0, 2], weight: 1.5 },
  { family: "point", crossed: [0, 1], weight: 3 },
  { family: "loop", crossed: [0], weight: 0.05 },
  { family: "rosette", crossed: [], weight: 0.03 },
];

/** The same few ribbons recur in every colour. */
const outlinesByRibbon = new Map<string, Path[]>();

export function knotwork(subset: string = "gold and jade"): Tileset {
  const cords = findSubset(CORDS_BY_SUBSET, subset);
  const tiles = SHAPES.flatMap(({ family, crossed, weight, hasClasp }) => {
    // A colour for the cord that leaves each crossing, and then one for the far side of any clasp.
    const versions = hasClasp
      ? colorings(cords, 4).filter((laid) => laid[2] !== laid[3])
      : colorings(cords, crossed.length).filter((laid) => isFirstTurn(edgesOf(crossed, laid)));
    return versions.map((laid): LabelledTile => ({
      name: `${family} ${laid.map(([initial]) => initial).join("")}`.trim(),
      family,
      cost: 1,
      color: mix(GROUND, COLOR_BY_CORD[laid[0] ?? "gold"], 0.2 + 0.15 * laid.length),
      weight,
      edges: edgesOf(crossed, laid),
      moves: [CLOCKWISE],
      picture: { paths: draw(crossed, laid) },
    }));
  });
  return labelledTileset("knotwork", tiles, { rim: [TURN] });
}

function colorings(cords: Cord[], count: number): Cord[][] {
  if (count === 0) return [[]];
  return colorings(cords, count - 1).flatMap((start) => cords.map((cord) => [...start, cord]));
}

/** Of the colourings that are one tile turned about, this picks one. */
function isFirstTurn(edges: Edges): boolean {
  return edges.every((_, turns) => {
    const turned = [...edges.slice(turns), ...edges.slice(0, turns)];
    const isSameShape = turned.every((edge, side) => (edge === TURN) === (edges[side] === TURN));
    return !isSameShape || edges.join() <= turned.join();
  });
}

function edgesOf(crossed: number[], laid: Cord[]): Edges {
  return [0, 1, 2, 3].map((side) => {
    const at = crossed.indexOf(side);
    return at < 0 ? TURN : `${laid[at]} over ${laid.at(at - 1)}`;
  }) as Edges;
}

function draw(crossed: number[], laid: Cord[]): Path[] {
  const cords = crossed.flatMap((side, at) => {
    const quarters = (crossed[(at + 1) % crossed.length] - side + 3) % 4 + 1;
    return stripesOf(laid[at]).flatMap((stripe) =>
      ribbon(CORD_BY_QUARTERS[quarters], side, stripe)
    );
  });
  const clasp = laid.slice(crossed.length).flatMap((cord) => [
    ...stripesOf(cord).flatMap((stripe) => ribbon(PAST_CLASP, 2, stripe)),
    ...ribbon(CLASP, 2, { fill: OUTLINE, width: 0.37 }),
    ...ribbon(CLASP_FACE, 2, { fill: STUD, width: 0.325 }),
  ]);
  // The start of each cord is drawn again, over the end of the one before. Each stripe runs on a
  // little past the one beneath it, to hide where that one stops.
  const crossings = crossed.flatMap((side, at) => [
    ...[0.52, 0.42].flatMap((width) =>
      ribbon("M.33-.17L.6.1", side, { fill: OUTLINE, width, opacity: 0.22 })
    ),
    ...stripesOf(laid[at]).flatMap((stripe, depth) => {
      const reach = 0.125 + 0.012 * depth;
      return ribbon(`M.3-.2L${0.5 + reach} ${reach}`, side, stripe);
    }),
  ]);
  return [
    { type: "path", d: CELL_OUTLINE, fill: GROUND },
    ...studs(crossed.length),
    ...cords,
    ...clasp,
    ...crossings,
  ];
}

interface Stripe {
  fill: string;
  width: number;
  opacity?: number;
}

function stripesOf(cord: Cord): Stripe[] {
  const color = COLOR_BY_CORD[cord];
  return [
    { fill: OUTLINE, width: 0.33 },
    { fill: mix(color, "#fff6dc", 0.45), width: 0.28 },
    { fill: mix(color, OUTLINE, 0.5), width: 0.2 },
    { fill: color, width: 0.165 },
  ];
}

/** A stripe along `d`, which is drawn for the north edge and turned to `side`. */
function ribbon(d: string, side: number, { width, ...paint }: Stripe): Path[] {
  const key = `${d} ${side} ${width}`;
  if (!outlinesByRibbon.has(key)) {
    const turned = svgpath(d);
    for (let turn = 0; turn < side; turn++) turned.matrix([0, 1, -1, 0, 1, 0]);
    const pen = { width, cap: "butt", join: "miter", miterLimit: 4, tolerance: 0.001 } as const;
    const rings = flatten(turned.toString(), pen.tolerance).flatMap((line) =>
      outlineStroke(line, pen)
    );
    outlinesByRibbon.set(key, fitArea({ rings, paint }));
  }
  return outlinesByRibbon.get(key)!.map((outline) => ({ ...outline, ...paint }));
}

function studs(crossings: number): Path[] {
  if (crossings > 0) return [{ type: "path", d: "M.5.45l.05.05-.05.05-.05-.05z", fill: STUD }];
  const petals =
    "M.5.5Q.3.32.5.12Q.7.32.5.5Q.68.3.88.5Q.68.7.5.5Q.7.68.5.88Q.3.68.5.5Q.32.7.12.5Q.32.3.5.5z";
  return fitPath({ type: "path", d: petals, fill: STUD });
}
