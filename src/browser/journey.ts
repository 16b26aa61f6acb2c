// The route that a visitor picks on a map of cells, as it is kept in the page's address.
import { contains, type Point, type Size } from "../grid/grid.ts";

export interface Journey {
  from?: Point;
  /** Until it is chosen, the route follows the pointer. */
  to?: Point;
  diagonal: boolean;
}

export function readJourney(map: Size): Journey {
  const query = new URLSearchParams(location.hash.slice(1));
  const cellOf = (key: string): Point | undefined => {
    const [, x, y] = /^(\d+),(\d+)$/.exec(query.get(key) ?? "") ?? [];
    const cell: Point = [Number(x), Number(y)];
    return contains(map, cell) ? cell : undefined;
  };
  const from = cellOf("from");
  return { from, to: from && cellOf("to"), diagonal: query.has("diagonal") };
}

export function writeJourney({ from, to, diagonal }: Journey): void {
  const parts = [from && `from=${from}`, to && `to=${to}`, diagonal && "diagonal"].filter(Boolean);
  history.replaceState(null, "", Object.assign(new URL(location.href), { hash: parts.join("&") }));
}
