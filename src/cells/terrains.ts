// Terrains and cells as authors name them.
import type { Terrain } from "../art/ground.ts";
import { InputError, type OptionPath } from "../core/errors.ts";
import { firstMatches } from "../core/group.ts";
import { suggest } from "../core/suggest.ts";
import type { TerrainChoice } from "../engines/wfc/mod.ts";
import { symbolKey } from "../formats/symbols.ts";
import { formatPoint, type Size } from "../grid/grid.ts";

const OTHERS = "others";

export function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.normalize("NFC").trim().toLowerCase();
  return plain(a) === plain(b);
}

/** The legend items that a word means: by name or family, else by symbol, else by look. */
export function terrainsCalled(legend: readonly Terrain[], word: string): number[] {
  const tests: ((terrain: Terrain) => boolean)[] = [
    ({ name, family }) => name === word || family === word,
    ({ symbol }) => symbol !== undefined && symbolKey(symbol) === symbolKey(word),
    ({ name, family = name }) => sameName(name, word) || sameName(family, word),
    ({ look }) => look !== undefined && sameName(look, word),
  ];
  return firstMatches(legend, tests);
}

export function terrainNames(legend: readonly Terrain[]): string[] {
  return [...new Set(legend.map(({ name, family }) => family ?? name))];
}

export function itemsWhere(
  legend: readonly Terrain[],
  isWanted: (terrain: Terrain) => boolean,
): number[] {
  return legend.flatMap((terrain, item) => isWanted(terrain) ? [item] : []);
}

/** A market makes a map a town. */
export function isTown({ legend }: { legend: readonly Terrain[] }): boolean {
  return ["market", "road"].every((wanted) => legend.some(({ look }) => look === wanted));
}

/**
 * The terrain that an author means by a symbol or a name. A tile's name means it turned any way.
 */
export function chooseTerrain(
  word: string,
  legend: readonly Terrain[],
  option: OptionPath,
): TerrainChoice {
  const items = terrainsCalled(legend, word);
  if (items.length === 0) throw noSuchTerrain(word, terrainNames(legend), option);
  return { items, name: items.length > 1 ? word : legend[items[0]].name, option };
}

function noSuchTerrain(word: string, names: string[], option: OptionPath): InputError {
  return new InputError(`there is no terrain called "${word}". ${suggest(word, names)}`, {
    option,
  });
}

/** Each legend item's cost after `overrides`, which are written at `option`. */
export function costsWith(
  legend: readonly Terrain[],
  overrides: readonly (readonly [string, number | null])[],
  option: OptionPath,
): (number | null)[] {
  const costByItem = new Map<number, number | null>();
  let others: number | null | undefined;
  for (const [word, cost] of overrides) {
    const items = terrainsCalled(legend, word);
    for (const item of items) costByItem.set(item, cost);
    if (items.length > 0) continue;
    if (!sameName(word, OTHERS)) {
      throw noSuchTerrain(word, [...terrainNames(legend), OTHERS], [...option, word]);
    }
    others = cost;
  }
  return legend.map(({ cost }, item) =>
    costByItem.has(item) ? costByItem.get(item)! : others === undefined ? cost : others
  );
}

/** "from [0, 0] to [63, 47]". */
export function cellRange({ width, height }: Size): string {
  return `from [0, 0] to ${formatPoint([width - 1, height - 1])}`;
}
