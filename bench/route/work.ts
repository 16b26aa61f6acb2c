// The maps and queries that the routers race on.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readGround } from "../../src/cells/ground/read.ts";
import { Random } from "../../src/core/random.ts";
import { type CostGrid, Router } from "../../src/engines/route/mod.ts";
import { textOf } from "../../src/formats/file.ts";
import { readScenario } from "../../src/formats/movingai.ts";
import { type Point, pointOf } from "../../src/grid/grid.ts";
import { fileOpener } from "../../src/site/reader.ts";
import { corpus, corpusIsAbsent } from "../../tests/support/absent.ts";

export const QUERIES = 1000;

export interface Work {
  name: string;
  map: CostGrid;
  diagonal: boolean;
  queries: [from: Point, to: Point][];
  /** What our router says that a query costs. The tests hold it to Dijkstra's answers. */
  cheapest: (from: Point, to: Point) => number;
}

function workOf(name: string, map: CostGrid, diagonal: boolean, queries: Work["queries"]): Work {
  let router: Router | undefined;
  const cheapest = (from: Point, to: Point): number =>
    (router ??= new Router(map, { diagonal })).find(from, to)!.cost;
  return { name, map, diagonal, queries, cheapest };
}

/** Each Moving AI map, with queries spread evenly through its scenario. */
export function movingAiWorks(diagonal: boolean): Work[] {
  if (corpusIsAbsent) return [];
  const folder = join(corpus, "movingai"), open = fileOpener(folder);
  return readdirSync(folder).filter((file) => file.endsWith(".map")).sort().map((file) => {
    const all = readScenario(textOf(open(`${file}.scen`)));
    const queries = Array.from({ length: QUERIES }, (_, index): [Point, Point] => {
      const { from, to } = all[Math.floor(index * all.length / QUERIES)];
      return [from, to];
    });
    return workOf(file.slice(0, -4), readGround(file, new Map(), open), diagonal, queries);
  });
}

/** Lakes, shores, plains, woods and hills from layered noise, with queries between random cells. */
export function weightedWork(diagonal: boolean, side: number = 512): Work {
  const random = new Random("1", "route bench");
  const octaves = [48, 16, 6].map((scale) => ({ scale, at: noise(random, side, scale) }));
  const legend = [null, 2, 1, 3, 5].map((cost) => ({ cost }));
  const cells = Array.from({ length: side * side }, (_, cell) => {
    const x = cell % side, y = Math.floor(cell / side);
    const height = octaves.reduce((sum, { scale, at }) => sum + scale * at(x, y), 0) / 70;
    return [0.33, 0.39, 0.54, 0.66, 1].findIndex((top) => height <= top);
  });
  const map = { width: side, height: side, cells, legend };
  const { regionByCell, largest } = new Router(map).regions();
  const open = [...cells.keys()].filter((cell) => regionByCell[cell] === largest);
  const end = (): Point => pointOf(map, random.pick(open));
  const queries = Array.from({ length: QUERIES }, (): [Point, Point] => [end(), end()]);
  return workOf(`weighted ${side}², ${diagonal ? "diagonal" : "four-way"}`, map, diagonal, queries);
}

function noise(random: Random, side: number, scale: number): (x: number, y: number) => number {
  const knots = Math.ceil(side / scale) + 1;
  const values = Array.from({ length: knots * knots }, () => random.fraction());
  return (x, y) => {
    const across = x / scale % 1, down = y / scale % 1;
    const knot = Math.floor(y / scale) * knots + Math.floor(x / scale);
    const along = (start: number): number =>
      values[start] * (1 - across) + values[start + 1] * across;
    return along(knot) * (1 - down) + along(knot + knots) * down;
  };
}
