// Roads between places, and the bridges where they cross rivers.
import * as z from "zod";
import type { Ground } from "../../art/ground.ts";
import { type Path, PathBuilder } from "../../art/path.ts";
import { flag } from "../../formats/values.ts";
import type { Point } from "../../grid/grid.ts";
import { between, distanceBetween, normalAt, turn } from "../../grid/polyline.ts";
import type { MapCanvas } from "../draw/canvas.ts";
import { pointsOf } from "../draw/curves.ts";
import { cased, courseOf, lineWidth } from "../draw/walks.ts";
import { isSettlement } from "../places/kinds.ts";
import { isIndoors } from "../places/survey.ts";
import { isWalk, type Walk } from "../travel/cost-map.ts";
import { layRoads } from "../travel/network.ts";
import { saltOf } from "../world/mesh.ts";
import { PointIndex } from "../world/point-index.ts";
import type {
  Context,
  DrawingTools,
  Feature,
  FeatureDrawing,
  MapWith,
  OptionsOf,
} from "./feature.ts";
import { hasSameSites, newNameOf, type PlaceFields, type PlaceOptions } from "./places.ts";
import { type River, riverCells, type RiverFields } from "./rivers.ts";
import { savedWalk } from "./schemas.ts";
import { addStroke } from "./strokes.ts";

/** A stretch between two places or junctions. Roads meet only at their ends. */
export type Road = Walk;

export interface RoadFields {
  roads: Road[];
}

type RoadOptions = OptionsOf<typeof shape> & PlaceOptions;
type RoadMap = MapWith<RiverFields & PlaceFields & RoadFields>;

const shape = {
  roads: flag().optional().describe(
    "Join the settlements with roads. It is on by default if `places` scatters them over " +
      "open country.",
  ),
};

export const roads: Feature<RoadOptions, RoadFields, RiverFields & PlaceFields> = {
  shape,
  saved: { roads: z.array(savedWalk).default([]) },
  fits: (map) => ({ roads: map.roads.every((road) => isWalk(map, road)) }),
  canonical: ({ roads }) => ({ roads: roads.map(({ steps }) => steps.join(" ")).sort() }),
  generate,
  covers: ({ roads }, canvas) => ({
    lines: roads.flatMap(({ steps }) => steps),
    drawn: roadLines(roads, canvas).map((points) => ({ points })),
  }),
  draw,
  report: () => ({ shows: "roads" }),
};

export function wantsRoads({ roads, places = [] }: RoadOptions, ground: Ground): boolean {
  return roads ??
    (places.some((it) => it.count && !it.secret && isSettlement(it)) && !isIndoors(ground));
}

function generate(
  map: RoadMap,
  plan: RoadOptions,
  { seed, costMap, source }: Context<PlaceFields>,
): RoadFields {
  const { places } = map, rename = (name: string): string => newNameOf(name, places, source.places);
  const saved = map.roads.map((road) => (
    { ...road, name: road.name.split(" to ").map(rename).join(" to ") }
  ));
  const isWanted = plan.roads ?? (saved.length > 0 || wantsRoads(plan, map));
  if (!isWanted || hasSameSites(places, source.places) && !plan.roads) return { roads: saved };
  // A saved map's roads would still lead to where a moved place used to be.
  const built = hasSameSites(places.slice(0, source.places.length), source.places) ? saved : [];
  const settlements = places.filter(isSettlement), salt = saltOf(seed, "roads");
  const diagonal = costMap.diagonal || built.some((road) => road.diagonal);
  return {
    // Each is priced once the cost of travel is settled, in which the roads have a part.
    roads: layRoads(costMap, riverCells(map).keys(), settlements, built, salt)
      .map((road) =>
        "cost" in road ? road as Road : (
          { name: road.name, cost: 0, steps: road.steps, ...diagonal && { diagonal } }
        )
      ),
  };
}

/** In cells: how far a road sways, so that none looks drawn with a ruler. */
const MEANDER = 0.55;

const linesByCanvas = new WeakMap<MapCanvas, Point[][]>();

/** The line along which each of a canvas's roads is drawn. It is asked for twice. */
function roadLines(roads: readonly Road[], canvas: MapCanvas): Point[][] {
  if (!linesByCanvas.has(canvas)) {
    const meander = canvas.isOverland ? MEANDER : 0;
    linesByCanvas.set(canvas, roads.map((road) => pointsOf(courseOf(canvas, road, meander))));
  }
  return linesByCanvas.get(canvas)!;
}

function draw({ roads, rivers }: RoadMap, { canvas }: DrawingTools): FeatureDrawing {
  if (roads.length === 0) return { layers: {} };
  const width = lineWidth(canvas), dash = [1.7 * width, 1.4 * width];
  const paint = { stroke: canvas.theme.road, strokeWidth: 0.62 * width, dash };
  const lines = roadLines(roads, canvas), path = canvas.path();
  for (const line of lines) addStroke(path, line, canvas);
  return {
    layers: {
      lines: [
        { name: "roads", shapes: cased(canvas, path.painted(paint)) },
        { name: "bridges", shapes: drawBridges(canvas, findBridges(lines, rivers, 3 * width)) },
      ],
    },
    legend: [{ name: "road", paint }],
  };
}

interface Bridge {
  at: Point;
  /** The unit vector across the road. */
  across: Point;
  riverWidth: number;
}

/** No piece of a river or a road is longer than this, on a map of any size that shows a bridge. */
const LONGEST_PIECE = 3;

/** Where the drawn line of a road crosses a river, at least `gap` apart. */
function findBridges(roads: readonly Point[][], rivers: readonly River[], gap: number): Bridge[] {
  const pieces = new PointIndex<{ at: Point; to: Point; width: number }>(LONGEST_PIECE);
  for (const { points, widths, delta = [] } of rivers) {
    for (const line of [points, ...delta]) {
      for (let index = 1; index < line.length; index++) {
        const width = line === points ? widths[index - 1] : widths.at(-1)!;
        pieces.add({ at: line[index - 1], to: line[index], width });
      }
    }
  }
  const bridges: Bridge[] = [];
  for (const road of roads) {
    for (let index = 1; index < road.length; index++) {
      const from = road[index - 1], to = road[index];
      const piece = pieces.nearest(
        from,
        LONGEST_PIECE,
        ({ at, to: end }) =>
          turn(from, to, at) > 0 !== turn(from, to, end) > 0 &&
          turn(at, end, from) > 0 !== turn(at, end, to) > 0,
      );
      if (piece === undefined) continue;
      const before = turn(piece.at, piece.to, from), after = turn(piece.at, piece.to, to);
      const at = between(from, to, before / (before - after));
      if (bridges.some((other) => distanceBetween(other.at, at) < gap)) continue;
      bridges.push({ at, across: normalAt([from, to], 0), riverWidth: piece.width });
    }
  }
  return bridges;
}

/** A deck between two parapets that splay at their ends. */
function drawBridges(canvas: MapCanvas, bridges: readonly Bridge[]): Path[] {
  const { paper, ink } = canvas.theme, width = lineWidth(canvas);
  const [decks, parapets] = [0, 1].map(() =>
    canvas.unit < 1 ? canvas.finePath() : new PathBuilder()
  );
  for (const { at: [x, y], across: [dx, dy], riverWidth } of bridges) {
    const half = riverWidth / 2 + 1.1 * width, splay = 0.55 * width;
    const sides = [-1, 1].map((side) =>
      [[-half - splay, splay], [-half, 0], [half, 0], [half + splay, splay]]
        .map(([along, out]): Point => {
          const aside = side * (0.75 * width + out);
          return [x + along * dy + aside * dx, y - along * dx + aside * dy];
        })
    );
    decks.polyline([...sides[0], ...sides[1].toReversed()]).close();
    for (const side of sides) parapets.polyline(side);
  }
  return [
    ...decks.painted({ fill: paper }),
    ...parapets.painted({ stroke: ink, strokeWidth: 0.36 * width }),
  ];
}
