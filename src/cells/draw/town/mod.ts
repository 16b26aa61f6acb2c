// A town from above: its streets, market, bridges, piers and wall. All of it is read from the cells,
// so a town that was pinned, rerolled or saved is drawn like any other.
import { mix } from "../../../art/color.ts";
import type { Look } from "../../../art/ground.ts";
import type { Path, PathBuilder } from "../../../art/path.ts";
import { groupBy } from "../../../core/group.ts";
import type { Layer } from "../../../draw/scene.ts";
import { boxOfPoints, encloses, grow } from "../../../grid/box.ts";
import { cellsBySide, eachNeighbour, STEPS } from "../../../grid/directions.ts";
import { cheapestStepsTo } from "../../../grid/distance.ts";
import { type Point, pointOf } from "../../../grid/grid.ts";
import { hashAt } from "../../../grid/noise.ts";
import { between, distanceBetween, spaceEvenly } from "../../../grid/polyline.ts";
import { findRegions } from "../../../grid/regions.ts";
import type { MapCanvas } from "../canvas.ts";
import { Stratum } from "../strata.ts";
import { fields, orchardGround, plotsOf, trees } from "./country.ts";
import { addRing, housesAlong, rectangleBeside, roofsOf, yards } from "./houses.ts";
import { networkOf, segmentsOf, type StreetLine } from "./network.ts";

const PAVED: readonly (Look | undefined)[] = ["road", "market", "bridge", "door"];
/** These are in cells. */
const [LANE_WIDTH, ROAD_WIDTH, QUAY_WIDTH, WALL_WIDTH] = [0.6, 1, 1.5, 0.5];
const [TOWER_RADIUS, TOWER_GAP, OVERRUN] = [0.62, 7, 2.5];
const AWNINGS = ["#b3462f", "#f4ecd6", "#4f7791", "#d9a93f"];

interface Street extends StreetLine {
  width: number;
  /** The terrain of its deck, if it is a bridge or a pier. */
  deck?: number;
}

/** The layers of a town's ground, with those of its `water` among them. */
export function townLayers(canvas: MapCanvas, water: readonly Layer[]): Layer[] {
  const town = new TownDrawing(canvas), { pen, streets, walls } = town;
  const { fills, isInked, map: { legend } } = canvas;
  const frontages = [...streets.filter(({ deck }) => deck === undefined), ...walls]
    .flatMap(({ points, width }) => segmentsOf(points).map(([from, to]) => ({ from, to, width })))
    .sort((a, b) =>
      b.width - a.width || distanceBetween(b.from, b.to) - distanceBetween(a.from, a.to)
    );
  const houses = housesAlong(canvas, frontages);
  const garden = Math.max(0, legend.findIndex(({ look }) => look === "plain"));
  const grass = fills[garden], land = new Stratum(canvas, "land");
  const others = land.items.filter((item) =>
    item !== garden && !["field", "forest", "market"].includes(legend[item].look!)
  );
  return [
    {
      name: "land",
      shapes: [
        ...canvas.path().box(canvas.frame).painted({ fill: grass }),
        ...land.patches(others, (item) => ({ fill: fills[item] })),
        ...canvas.itemsThatLook("forest").flatMap((item) => orchardGround(canvas, item, grass)),
        ...isInked || !canvas.isFine ? [] : yards(houses, mix(grass, town.paving, 0.55)),
      ],
    },
    {
      name: "fields",
      shapes: canvas.itemsThatLook("field").flatMap((item) => fields(canvas, item, pen)),
    },
    ...water,
    { name: "streets", shapes: town.pavement() },
    { name: "bridges", shapes: town.decks() },
    { name: "market", shapes: town.stalls() },
    { name: "boats", shapes: town.boats() },
    { name: "trees", shapes: trees(canvas, pen) },
    { name: "buildings", shapes: roofsOf(canvas, houses, pen) },
    { name: "walls", shapes: town.wall() },
  ];
}

class TownDrawing {
  /** Houses keep their size in cells on a larger map, so their lines grow less than other lines. */
  readonly pen: number;
  readonly paving: string;
  readonly streets: Street[];
  readonly walls: Street[];
  readonly #squares: Point[][];
  readonly #wallSquares: Point[][];
  /** A legend's first road is the street, and any other is a quay. So with bridges and piers. */
  readonly #street: number;
  readonly #bridge: number;

  constructor(readonly canvas: MapCanvas) {
    const { map, theme, unit } = canvas, { legend, cells } = map;
    this.pen = theme.lineWidth * Math.sqrt(Math.sqrt(Math.max(unit, 0.5)));
    this.#street = legend.findIndex(({ look }) => look === "road");
    this.#bridge = legend.findIndex(({ look }) => look === "bridge");
    this.paving = canvas.fills[this.#street];
    const isDeck = (cell: number): boolean => this.#lookOf(cell) === "bridge";
    const isAbutment = (cell: number): boolean => {
      let decks = 0;
      eachNeighbour(map, cell, (other) => decks += +isDeck(other));
      return decks > 0 && !isDeck(cell);
    };
    const streets = networkOf(map, (cell) => PAVED.includes(this.#lookOf(cell)), isAbutment);
    const roads = this.#mainRoads();
    this.#squares = streets.squares.filter((square) =>
      square.every((corner) => canvas.lookAt(...corner) !== "bridge")
    );
    this.streets = streets.stretches.map((stretch) => ({
      cells: stretch.cells,
      points: this.#offTheMap(stretch.points),
      width: stretch.cells.every((cell) => roads.has(cell)) ? ROAD_WIDTH : LANE_WIDTH,
      deck: cells[stretch.cells.find(isDeck) ?? -1],
    }));
    const walls = networkOf(map, (cell) => this.#lookOf(cell) === "wall");
    this.#wallSquares = walls.squares;
    this.walls = walls.stretches.map((stretch) => ({ ...stretch, width: WALL_WIDTH }));
  }

  /** Where a street runs beside water, it has a straight edge of stone. */
  #quays(): Path[] {
    const { canvas, pen } = this, { map } = canvas;
    const isOnBank = (cell: number): boolean => {
      if (!["road", "market"].includes(this.#lookOf(cell)!)) return false;
      const [x, y] = pointOf(map, cell);
      const isWet = STEPS.some(([dx, dy]) => canvas.lookAt(x + dx, y + dy) === "water");
      return isWet || this.#lookOf(cell) === "road" && map.cells[cell] !== this.#street;
    };
    const banks = networkOf(map, isOnBank).stretches.filter(({ cells }) => cells.length > 3);
    const quay = canvas.itemsThatLook("road").find((item) => item !== this.#street);
    const fill = canvas.fills[quay ?? this.#street], lines = this.#lines(banks);
    return [
      ...lines.painted({ stroke: canvas.lineOn(fill, 0.85), strokeWidth: QUAY_WIDTH + 0.16 * pen }),
      ...lines.painted({ stroke: fill, strokeWidth: QUAY_WIDTH }),
    ];
  }

  /** Every kerb, and then the paving over them, so that streets open into each other. */
  pavement(): Path[] {
    const { canvas, pen, paving } = this, kerb = canvas.lineOn(paving, 0.5);
    const strokes = (stroke: string, margin: number): Path[] =>
      [LANE_WIDTH, ROAD_WIDTH].flatMap((width) =>
        this.#lines(this.streets.filter((it) => it.width === width && it.deck === undefined))
          .painted({ stroke, strokeWidth: width + margin })
      );
    return [
      ...strokes(kerb, 0.07 * pen),
      ...this.#quays(),
      ...this.#squares.reduce(addRing, canvas.path())
        .painted({ fill: paving, stroke: paving, strokeWidth: 0.4 }),
      ...strokes(paving, 0),
      ...canvas.itemsThatLook("market").flatMap((item) =>
        plotsOf(canvas, item).flat().reduce(addRing, canvas.path())
          .painted({ fill: canvas.fills[item] })
      ),
    ];
  }

  /** Bridges with parapets, and piers of planks. */
  decks(): Path[] {
    const { canvas, pen } = this;
    return canvas.itemsThatLook("bridge").flatMap((item) => {
      const fill = canvas.fills[item], stroke = canvas.lineOn(fill, 0.85);
      const isPier = item !== this.#bridge, width = isPier ? 0.6 : 0.95;
      const [decks, rails, planks] = [canvas.path(), canvas.path(), canvas.path()];
      for (const span of this.#spansOf(item)) {
        const length = distanceBetween(span.from, span.to), start = isPier ? 0.2 : 0.35;
        const end = length + (isPier ? 0.2 : -0.35);
        const [a, b, c, d] = rectangleBeside(span, [start, end], [-width / 2, width / 2]);
        addRing(decks, rectangleBeside(span, [0, Math.max(end, length)], [-width / 2, width / 2]));
        if (isPier) rails.polyline([a, b, c, d]);
        else rails.polyline([a, b]).polyline([c, d]);
        const count = isPier && canvas.isFine ? Math.round(3.5 * length) : 0;
        for (let plank = 0; plank < count; plank++) {
          planks.polyline([between(a, b, plank / count), between(d, c, plank / count)]);
        }
      }
      return [
        ...decks.painted({ fill }),
        ...planks.painted({ stroke, strokeWidth: 0.02 * pen }),
        ...rails.painted({ stroke, strokeWidth: (isPier ? 0.05 : 0.13) * pen }),
      ];
    });
  }

  /** A well in the middle of the market, and stalls round it. */
  stalls(): Path[] {
    const { canvas, pen } = this, { theme, isInked } = canvas;
    const awnings = AWNINGS.map(() => canvas.path()), wells = canvas.path();
    for (const [outline] of canvas.itemsThatLook("market").flatMap((it) => plotsOf(canvas, it))) {
      const { x, y, width, height } = boxOfPoints(outline);
      const middle: Point = [x + width / 2, y + height / 2];
      if (Math.min(width, height) < 3 || canvas.lookAt(...middle) !== "market") continue;
      wells.circle(...middle, 0.42).circle(...middle, 0.22);
      for (const ring of Math.min(width, height) > 8 ? [0.42, 0.7] : [0.62]) {
        const row = spaceEvenly(outline.map((point) => between(middle, point, ring)), 1.05);
        segmentsOf(row).forEach(([from, to], at) => {
          const luck = hashAt(at, Math.round(x), 9);
          if (luck < 0.25 || canvas.lookAt(...from) !== "market") return;
          const stall = rectangleBeside({ from, to }, [0.18, 0.82], [-0.2, 0.2]);
          addRing(awnings[at % awnings.length], stall);
        });
      }
    }
    const line = { stroke: theme.ink, strokeWidth: 0.04 * pen };
    return [
      ...wells.painted({ fill: theme.paper, ...line }),
      ...awnings.flatMap((path, at) =>
        path.painted({ fill: mix(theme.paper, AWNINGS[at], isInked ? 0 : theme.tint), ...line })
      ),
    ];
  }

  /** Boats tied up beside the piers, wherever there is water for them. */
  boats(): Path[] {
    const { canvas, pen } = this, hulls = canvas.path(), masts = canvas.path();
    const piers = canvas.itemsThatLook("bridge").filter((item) => item !== this.#bridge);
    if (piers.length === 0 || canvas.theme.marks === 0) return [];
    const moored: Point[] = [];
    this.#spansOf(piers[0]).forEach((span, at) => {
      const length = distanceBetween(span.from, span.to), side = at % 2 ? 1 : -1;
      const berth: Point = [length - 1.5 - hashAt(at, 0, 1), length + 0.4];
      const [a, b, c, d] = rectangleBeside(span, berth, [0.3 * side, 1.45 * side]);
      const stern = between(a, d, 0.5), bow = between(b, c, 0.5);
      const middle = between(stern, bow, 0.5);
      const isAground = [bow, c, d].some((point) => canvas.lookAt(...point) !== "water");
      if (isAground || moored.some((other) => distanceBetween(other, middle) < 2.2)) return;
      moored.push(middle);
      hulls.moveTo(...between(a, d, 0.3)).quadTo(...between(a, b, 0.6), ...bow)
        .quadTo(...between(d, c, 0.6), ...between(a, d, 0.7)).close();
      masts.polyline([between(stern, bow, 0.15), between(stern, bow, 0.55)])
        .circle(...between(stern, bow, 0.55), 0.05);
    });
    const fill = mix(canvas.fills[piers[0]], canvas.theme.paper, 0.4);
    const line = { stroke: canvas.theme.ink, strokeWidth: 0.05 * pen };
    return [...hulls.painted({ fill, ...line }), ...masts.painted(line)];
  }

  /** The wall has a tower at each end, and so on both sides of a gate, and others along the way. */
  wall(): Path[] {
    const { canvas, pen, walls } = this, { theme, isInked } = canvas;
    const [item] = canvas.itemsThatLook("wall");
    if (item === undefined) return [];
    const sites: Point[] = [];
    const raise = (points: Point[], gap: number): void =>
      points.forEach((at) => sites.every((it) => distanceBetween(it, at) > gap) && sites.push(at));
    const ends = walls.flatMap(({ points }) => [points[0], points.at(-1)!]);
    raise(ends, 2.2 * TOWER_RADIUS);
    for (const { points } of walls) {
      const along = segmentsOf(points).flatMap((side) => spaceEvenly(side, TOWER_GAP));
      raise([...points, ...along], 0.6 * TOWER_GAP);
    }
    const discs = (radius: number, shift: number = 0): PathBuilder =>
      sites.reduce((path, [x, y]) => path.circle(x + shift, y + shift, radius), canvas.path());
    const fill = isInked ? theme.ink : mix(canvas.fills[item], canvas.light, 0.35);
    const line = { stroke: theme.ink, strokeWidth: 0.09 * pen };
    const curtain = this.#wallSquares.reduce(addRing, this.#lines(walls));
    const shade = { stroke: "#000000", strokeWidth: WALL_WIDTH + 0.2, opacity: 0.2 };
    const shifted = walls.map(({ points }) => ({
      points: points.map(([x, y]): Point => [x + 0.2, y + 0.2]),
    }));
    return [
      ...this.#gates(ends),
      ...isInked ? [] : this.#lines(shifted).painted(shade),
      ...isInked ? [] : discs(TOWER_RADIUS, 0.22).painted({ fill: "#000000", opacity: 0.2 }),
      ...curtain.painted({
        stroke: theme.ink,
        strokeWidth: WALL_WIDTH + (isInked ? -0.1 : 0.1),
        barrier: "wall",
      }),
      ...curtain.painted({ stroke: fill, strokeWidth: WALL_WIDTH - 0.12 }),
      ...discs(TOWER_RADIUS).painted({ fill, ...line, barrier: "wall" }),
      ...discs(0.55 * TOWER_RADIUS).painted({
        fill: isInked ? theme.paper : canvas.fills[item],
        ...line,
        strokeWidth: 0.04 * pen,
      }),
    ];
  }

  /** Each gate hangs between the two nearest `ends` of the wall. */
  #gates(ends: readonly Point[]): Path[] {
    const { canvas } = this;
    return canvas.itemsThatLook("door").flatMap((item) => {
      const leaves = canvas.path();
      for (const [outline] of plotsOf(canvas, item)) {
        const { x, y, width, height } = boxOfPoints(outline);
        const gapTo = (end: Point): number => distanceBetween(end, [x + width / 2, y + height / 2]);
        const posts = ends.filter((end) => gapTo(end) < Math.max(width, height) / 2 + 1.5)
          .sort((a, b) => gapTo(a) - gapTo(b));
        const other = posts.find((post) => distanceBetween(post, posts[0]) > 1.3);
        if (other) leaves.polyline([posts[0], other]);
      }
      const stroke = canvas.lineOn(canvas.fills[item], 0.2);
      return leaves.painted({ stroke, strokeWidth: 0.14, barrier: "door" });
    });
  }

  #lookOf(cell: number): Look | undefined {
    return this.canvas.map.legend[this.canvas.map.cells[cell]].look;
  }

  #lines(stretches: readonly { points: Point[] }[]): PathBuilder {
    return stretches.reduce((path, { points }) => path.polyline(points), this.canvas.path());
  }

  /** A bridge or a pier is one straight span between its furthest ends, and starts from the land. */
  #spansOf(item: number): { from: Point; to: Point }[] {
    const { map } = this.canvas;
    const { regionByCell } = findRegions(map, map.legend.map((_, other) => other === item));
    const byDeck = groupBy(
      this.streets.filter(({ deck }) => deck === item),
      ({ cells }) => Math.max(...cells.map((cell) => regionByCell[cell])),
    );
    return [...byDeck.values()].map((stretches) => {
      const ends = stretches.flatMap(({ points }) => [points[0], points.at(-1)!]);
      const furthestFrom = (point: Point): Point =>
        ends.reduce((a, b) => distanceBetween(point, b) > distanceBetween(point, a) ? b : a);
      const ashore = ends.find((end) => this.canvas.lookAt(...end) !== "bridge") ?? ends[0];
      const to = furthestFrom(ashore), from = furthestFrom(to);
      return { from, to: from === to ? [to[0] + 0.5, to[1]] : to };
    });
  }

  /** The cells on the shortest way to the market from wherever a street leaves the map. */
  #mainRoads(): Set<number> {
    const { map } = this.canvas, roads = new Set<number>();
    const market = map.cells.findIndex((_, cell) => this.#lookOf(cell) === "market");
    if (market < 0) return roads;
    // Crossing the market costs little, so that each road makes for its nearest side.
    const cells = map.cells.map((item) =>
      map.legend[item].look === "market" ? 1 : PAVED.includes(map.legend[item].look) ? 8 : -1
    );
    const nextByCell = cheapestStepsTo(market, { ...map, cells });
    for (let cell of cellsBySide(map).flat()) {
      for (; nextByCell[cell] >= 0 && !roads.has(cell); cell = nextByCell[cell]) roads.add(cell);
    }
    return roads;
  }

  /** Carries a street that ends at the map's edge straight on past it. */
  #offTheMap(points: Point[]): Point[] {
    const { frame } = this.canvas;
    const isWithin = ([x, y]: Point, margin: number): boolean =>
      encloses(frame, grow({ x, y, width: 0, height: 0 }, margin));
    const beyond = (before: Point, end: Point): Point[] => {
      const length = distanceBetween(before, end);
      if (length === 0 || isWithin(end, 1)) return [];
      const ahead = between(before, end, 1 + OVERRUN / length);
      return isWithin(ahead, 0) ? [] : [ahead];
    };
    return [...beyond(points[1], points[0]), ...points, ...beyond(points.at(-2)!, points.at(-1)!)];
  }
}
