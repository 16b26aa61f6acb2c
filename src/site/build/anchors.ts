// What an entry says of other pages: those of its places, and the maps that it is made from.
import { dirname, join } from "node:path";
import { sameName } from "../../cells/terrains.ts";
import { InputError } from "../../core/errors.ts";
import { ancestorsOf, type Entry, withinEntry } from "../../entry/entry.ts";
import { isCellRecipe } from "../../kinds/mod.ts";
import type { Reader } from "../reader.ts";
import type { BuiltMap } from "./build-map.ts";
import type { Anchors } from "./campaign.ts";

export function anchorsOf(entry: Entry, { places, rooms }: BuiltMap, reader: Reader): Anchors {
  // A town keeps its page on every map that is made from its own.
  const written = [entry, ...ancestorsOf(entry)]
    .flatMap((it) => pagesOfPlaces(it, reader).filter(({ secret }) => it === entry || !secret));
  return {
    places: places.map((place) => (
      { ...place, page: written.find(({ name }) => sameName(name, place.name))?.page }
    )),
    rooms,
    parents: parentsOf(entry, reader),
  };
}

function parentsOf({ recipe, parents }: Entry, reader: Reader): Anchors["parents"] {
  if (recipe.kind !== "terrain") return [];
  const { within, steering: { entrance } } = recipe;
  return Object.values(parents).map(({ file }) => (
    { page: reader.sourceOf(file), ...within ? { area: within.area } : { stairs: entrance!.at } }
  ));
}

function pagesOfPlaces(
  entry: Entry,
  reader: Reader,
): { name: string; page: string; secret?: boolean }[] {
  const { recipe, file } = entry, plans = isCellRecipe(recipe) ? recipe.travel.places ?? [] : [];
  return plans.flatMap(({ was, name = was!, page, secret }, index) => {
    if (page === undefined) return [];
    const source = /^~?\//.test(page)
      ? page.replace(/^~?\//, "")
      : reader.sourceOf(join(dirname(file), page.replaceAll("\\", "/")));
    const found = reader.find(source) ?? reader.find(`${source}.md`);
    if (found) return { name, page: reader.sourceOf(found.path), secret };
    return withinEntry(entry, () => {
      const problem = `there is no page ${page}. Give its file's path from this entry.`;
      throw new InputError(problem, { option: ["places", index, "page"] });
    });
  });
}

/** A map shows part of the one that it is made from, so that one must be public too. */
export function requirePublicParents(entry: Entry, reader: Reader): void {
  const parent = ancestorsOf(entry).find((it) =>
    it.draft || reader.isHidden(reader.sourceOf(it.file))
  );
  if (!parent) return;
  const state = parent.draft ? "a draft" : "hidden";
  withinEntry(entry, () => {
    throw new InputError(
      `this map is made from ${parent.file}, which is ${state}, and ` +
        'would give it away. Publish that entry, or add "draft: true" to this one.',
    );
  });
}
