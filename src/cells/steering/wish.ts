import type { Terrain } from "../../art/ground.ts";
import { InputError, type OptionPath } from "../../core/errors.ts";
import { contains, formatPoint, type Point, type Size } from "../../grid/grid.ts";
import { suggest } from "../../core/suggest.ts";
import type { Wish } from "../../engines/wfc/mod.ts";
import { terrainNames, terrainsCalled } from "../terrains.ts";

export function itemsWhere(
  legend: readonly Terrain[],
  isWanted: (terrain: Terrain) => boolean,
): number[] {
  return legend.flatMap((terrain, item) => isWanted(terrain) ? [item] : []);
}

/** The terrain that an author means by a symbol or a name. A tile's name means it turned any way. */
export function wishFor(word: string, legend: readonly Terrain[], option: OptionPath): Wish {
  const items = terrainsCalled(legend, word);
  if (items.length > 0) {
    return { items, name: items.length > 1 ? word : legend[items[0]].name, option };
  }
  const hint = suggest(word, terrainNames(legend));
  throw new InputError(`there is no terrain called "${word}". ${hint}`, { option });
}

export function checkOnMap(at: Point, size: Size, option: OptionPath): Point {
  if (contains(size, at)) return at;
  const corner = formatPoint([size.width - 1, size.height - 1]);
  throw new InputError(`${formatPoint(at)} is off the map, which runs from [0, 0] to ${corner}.`, {
    option,
  });
}
