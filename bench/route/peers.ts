// The npm routers, each set up once for a map and then asked as its own documentation shows.
import EasyStar from "easystarjs";
import javascriptAstar from "javascript-astar";
import createPlanner from "l1-path-finder";
import ndarray from "ndarray";
import createGraph, { type Graph } from "ngraph.graph";
import { aStar, nba } from "ngraph.path";
import PF from "pathfinding";
import { cellAt, type Point, pointOf } from "../../src/grid/grid.ts";
import { stepCost } from "../../tests/checkers/route.ts";
import type { Work } from "./work.ts";

/** Answers a query. Turning the answer into steps is left for later, so that it is not timed. */
export type Ask = (from: Point, to: Point) => () => Point[];
export type SetUp = (work: Work) => Ask;

interface Spot {
  x: number;
  y: number;
}

const pointsOf = (spots: Spot[]): Point[] => spots.map(({ x, y }) => [x, y]);

/** Costs row by row, with 0 for blocked. Every cost here is 1 or more, as the peers assume. */
function costRows({ map: { width, height, cells, legend } }: Work): number[][] {
  return Array.from(
    { length: height },
    (_, y) => Array.from({ length: width }, (_, x) => legend[cells[y * width + x]].cost ?? 0),
  );
}

function isUniform({ map }: Work): boolean {
  return map.legend.every(({ cost }) => cost === null || cost === 1);
}

function pathfinding(Finder: typeof PF.AStarFinder): SetUp {
  return (work) => {
    const grid = new PF.Grid(costRows(work).map((row) => row.map((cost) => cost === 0 ? 1 : 0)));
    const finder = new Finder({
      diagonalMovement: PF.DiagonalMovement[work.diagonal ? "OnlyWhenNoObstacles" : "Never"],
      heuristic: PF.Heuristic[work.diagonal ? "octile" : "manhattan"],
    });
    return (from, to) => {
      // A search spoils its grid, so the library asks for a clone each time.
      const path = finder.findPath(...from, ...to, grid.clone());
      return () => path;
    };
  };
}

const easystar: SetUp = (work) => {
  const finder = new EasyStar.js(), costs = work.map.legend.flatMap(({ cost }) => cost ?? []);
  finder.setGrid(costRows(work));
  finder.setAcceptableTiles(costs);
  for (const cost of costs) finder.setTileCost(cost, cost);
  if (work.diagonal) finder.enableDiagonals();
  finder.disableCornerCutting();
  finder.enableSync();
  return (from, to) => {
    let path: Spot[] = [];
    finder.findPath(...from, ...to, (found) => path = found);
    finder.calculate();
    return () => path.length === 0 ? [from] : pointsOf(path);
  };
};

const astar: SetUp = (work) => {
  const { astar, Graph } = javascriptAstar, { diagonal } = work;
  const graph = new Graph(costRows(work), { diagonal });
  const heuristic = astar.heuristics[diagonal ? "diagonal" : "manhattan"];
  return (from, to) => {
    const start = graph.grid[from[1]][from[0]];
    const path: Spot[] = astar.search(graph, start, graph.grid[to[1]][to[0]], { heuristic });
    // The library forgets to clean the start, which would spoil later answers.
    graph.markDirty(start);
    return () => [from, ...path.map(({ x, y }): Point => [y, x])];
  };
};

function graphOf(work: Work): Graph<Spot, number> {
  const { map, diagonal } = work, oriented = !isUniform(work);
  const graph = createGraph<Spot, number>();
  const onward = [[1, 0], [0, 1], ...diagonal ? [[1, 1], [-1, 1]] : []];
  for (let cell = 0; cell < map.cells.length; cell++) {
    if (map.legend[map.cells[cell]].cost === null) continue;
    const here = pointOf(map, cell), [x, y] = here;
    graph.addNode(cell, { x, y });
    for (const [across, down] of onward) {
      const there: Point = [x + across, y + down], cost = stepCost(map, here, there, diagonal);
      if (cost === Infinity) continue;
      graph.addLink(cell, cellAt(map, there), cost);
      if (oriented) graph.addLink(cellAt(map, there), cell, stepCost(map, there, here, diagonal));
    }
  }
  return graph;
}

function ngraph(search: typeof aStar, graph: () => Graph<Spot, number>): SetUp {
  return (work) => {
    const { map, diagonal } = work;
    const finder = search(graph(), {
      oriented: !isUniform(work),
      distance: (_from, _to, link) => link.data,
      heuristic: ({ data: a }, { data: b }) => {
        const across = Math.abs(a.x - b.x), down = Math.abs(a.y - b.y);
        return across + down - (diagonal ? (2 - Math.SQRT2) * Math.min(across, down) : 0);
      },
    });
    return (from, to) => {
      const path = finder.find(cellAt(map, from), cellAt(map, to));
      return () => pointsOf(path.map(({ data }) => data)).reverse();
    };
  };
}

export const l1PathFinder: SetUp = ({ map: { width, height, cells, legend } }) => {
  const blocked = new Uint8Array(cells.length).map((_, cell) =>
    +(legend[cells[cell]].cost === null)
  );
  const planner = createPlanner(ndarray(blocked, [height, width]));
  return (from, to) => {
    const corners: number[] = [];
    planner.search(from[1], from[0], to[1], to[0], corners);
    return () =>
      PF.Util.expandPath(
        Array.from(
          { length: corners.length / 2 },
          (_, at) => [corners[2 * at + 1], corners[2 * at]],
        ),
      );
  };
};

/** Those that can express the work at all. Whether they get it right is found out by asking. */
export function peersFor(work: Work): Record<string, SetUp> {
  // A graph takes seconds to build, so the second search to use it is let off that set-up.
  let graph: Graph<Spot, number> | undefined;
  const sharedGraph = (): Graph<Spot, number> => graph ??= graphOf(work);
  // The likeliest winners come first, so that the heats can drop the rest.
  return {
    ...(isUniform(work) && {
      "pathfinding A*": pathfinding(PF.AStarFinder),
      "pathfinding JPS": pathfinding(PF.JumpPointFinder),
    }),
    "javascript-astar": astar,
    "easystarjs": easystar,
    "ngraph.path NBA*": ngraph(nba, sharedGraph),
    "ngraph.path A*": ngraph(aStar, sharedGraph),
  };
}
