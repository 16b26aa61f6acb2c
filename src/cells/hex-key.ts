// The key of a hex crawl: what lies in each hex of the overlay.
import { groupBy } from "../core/group.ts";
import { LIMITS } from "../core/limits.ts";
import type { Report } from "../core/map.ts";
import { Hexes, overlaySize } from "../draw/overlay.ts";
import type { View } from "../draw/view.ts";
import { middleOf, type Point } from "../grid/grid.ts";
import type { CellMap } from "./cell-map.ts";
import { terrainAt } from "./lookup.ts";
import type { Place } from "./places/kinds.ts";

/** A hex is sampled at least this many times across, however few cells it holds. */
const LEAST_SAMPLES = 12;
/** After its commonest terrain, a hex names any other that covers this much of it. */
const LEAST_FRACTION = 0.2;

/** One table if the view has numbered hexes, and otherwise none. */
export function hexKey(map: CellMap, { overlay }: View): Report["tables"] {
  if (overlay?.grid !== "hex" || overlay.numbers === false) return [];
  const hexes = new Hexes(map, overlaySize(map, overlay));
  const placesByHex = groupBy(
    map.places,
    ({ at }) => hexes.numberOf(hexes.numberedAt(middleOf(at))),
  );
  const isWhole = hexes.columns * hexes.rows <= LIMITS.keyedHexes;
  const rows: string[][] = [];
  for (let column = 0; column < hexes.columns; column++) {
    for (let row = 0; row < hexes.rows; row++) {
      const number = hexes.numberOf([column, row]), places = placesByHex.get(number) ?? [];
      const terrains = isWhole || places.length > 0 ? terrainsIn(map, hexes, [column, row]) : [];
      if (terrains.length + places.length === 0) continue;
      rows.push([number, terrains.join(", "), places.map(describe).join(", ")]);
    }
  }
  const title = isWhole ? "Hexes" : "Hexes with places";
  return rows.length === 0 ? [] : [{ title, columns: ["Hex", "Terrain", "Places"], rows }];
}

/** From the commonest. A hex that lies wholly off the map has none. */
function terrainsIn(map: CellMap, hexes: Hexes, hex: Point): string[] {
  const [middleX, middleY] = hexes.middleOf(hex), { edge, size } = hexes;
  const step = 1 / Math.ceil(LEAST_SAMPLES / size);
  const first = (from: number): number => (Math.floor(Math.max(0, from) / step) + 0.5) * step;
  const countByName = new Map<string, number>();
  let total = 0;
  for (let y = first(middleY - size / 2); y < Math.min(map.height, middleY + size / 2); y += step) {
    const reach = edge * (1 - Math.abs(y - middleY) / size);
    for (let x = first(middleX - reach); x < Math.min(map.width, middleX + reach); x += step) {
      if (x < middleX - reach || y < middleY - size / 2) continue;
      const { name, family = name } = terrainAt(map, [x, y]);
      countByName.set(family, (countByName.get(family) ?? 0) + 1);
      total++;
    }
  }
  return [...countByName].sort((a, b) => b[1] - a[1])
    .filter(([, count], rank) => rank === 0 || count >= LEAST_FRACTION * total).map(([name]) =>
      name
    );
}

function describe({ name, kind, secret }: Place): string {
  const notes = [name && kind, secret && "secret"].filter(Boolean).join(", ");
  return `${name || kind || "a place"}${notes && ` (${notes})`}`;
}
