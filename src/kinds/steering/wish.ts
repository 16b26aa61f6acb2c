import type { Terrain } from "../../core/cell-map.ts";
import { InputError, type OptionPath } from "../../core/errors.ts";
import { contains, formatPoint, type Point, type Size } from "../../core/grid.ts";
import { suggest } from "../../core/suggest.ts";
import type { Wish } from "../../engines/wfc/mod.ts";

export function itemsWhere(
  legend: readonly Terrain[],
  isWanted: (terrain: Terrain) => boolean,
): number[] {
  return legend.flatMap((terrain, item) => isWanted(terrain) ? [item] : []);
}

/** The terrain that an author means by a symbol or a name. A tile's name means it turned any way. */
export function wishFor(word: string, legend: readonly Terrain[], option: OptionPath): Wish {
  const isNamed = ({ name, family }: Terrain): boolean =>
    [name, family].some((known) => known?.toLowerCase() === word.toLowerCase());
  const item = legend.findIndex(({ symbol }) => symbol === word);
  if (item !== -1) return { items: [item], name: legend[item].name, option };
  const items = itemsWhere(legend, isNamed);
  if (items.length > 0) return { items, name: word, option };
  const names = [...new Set(legend.map(({ name, family }) => family ?? name))];
  throw new InputError(`the map has no "${word}". ${suggest(word, names)}`, { option });
}

export function checkOnMap(at: Point, size: Size, option: OptionPath): Point {
  if (contains(size, at)) return at;
  const corner = formatPoint([size.width - 1, size.height - 1]);
  throw new InputError(`${formatPoint(at)} is off the map, which runs from [0, 0] to ${corner}.`, {
    option,
  });
}
