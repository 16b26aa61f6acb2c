// What each of the playground's controls writes into the entry: the form, the painter and the
// tools on the map. Each gives the entry's new text.
import type { Ground } from "../../art/ground.ts";
import { writeGround } from "../../cells/ground/write.ts";
import { sameName } from "../../cells/terrains.ts";
import { InputError } from "../../core/errors.ts";
import type { OptionEdit } from "../../core/map.ts";
import { readPageText } from "../../entry/page.ts";
import { kindOption } from "../../entry/schema.ts";
import { isMapping, type Mapping, mappingOf, pairsOf } from "../../formats/values.ts";
import { writeYaml } from "../../formats/yaml/document.ts";
import type { Box } from "../../grid/box.ts";
import type { Point } from "../../grid/grid.ts";
import { isCellRecipe } from "../../kinds/mod.ts";
import { type TerrainRecipe, writeSample } from "../../kinds/terrain/mod.ts";
import { filesFor } from "./form.ts";
import { rewrite } from "./rewrite.ts";
import { FILE, readWorkspace, type Workspace } from "./workspace.ts";

export type Edit =
  | { type: "seed"; seed: string }
  | { type: "option"; name: string; value: unknown }
  | { type: "paint"; sample: Ground }
  /** Without `is`, it takes a pin out. */
  | { type: "pin"; at: Point; is?: string }
  | { type: "reroll"; area: Box; keepsCoast: boolean }
  | PlaceEdit
  | { type: "remove"; list: string; index: number };

/** Changes the place that is now called `place`, or without that adds one. */
interface PlaceEdit {
  type: "place";
  place?: string;
  /** Where it stands, or is to stand. */
  at: Point;
  name?: string;
  kind?: string;
  isMoved?: boolean;
  isRemoved?: boolean;
}

/** These suit the terrains and cells of one sample or tileset, and would not fit another. */
const GROUND_OPTIONS = [
  "legend subset n symmetry sampleWrap shape border pins reroll shares connect",
  "rivers realms labels places routes reach",
  "wall rooms entrance stairs secretDoors below",
].flatMap((names) => names.split(" "));
/** The keys under which an entry may name a place. */
const NAMES_PLACE = ["from", "via", "to", "farthestFrom"];

export function edit(workspace: Workspace, edit: Edit): string {
  const block = blockOf(workspace);
  if (edit.type === "seed") {
    // Another seed has other towns, so there is none left for `was` to change.
    const places = itemsOf(block.places), kept = places.filter((it) => !(isMapping(it) && it.was));
    return rewrite(workspace.text, [
      { option: ["seed"], value: edit.seed },
      ...kept.length < places.length ? [{ option: ["map", "places"], value: orNone(kept) }] : [],
    ]);
  }
  const edits = editsFor(edit, block, workspace).map((it) => ({
    ...it,
    option: ["map", ...it.option],
  }));
  // A map from a file may have had no seed.
  const isNewKind = edit.type === "option" && edit.name === "kind";
  const seed = isNewKind ? [{ option: ["seed"], value: 1, isDefault: true }] : [];
  return rewrite(workspace.text, [...seed, ...edits]);
}

function editsFor(
  edit: Exclude<Edit, { type: "seed" }>,
  block: Mapping,
  workspace: Workspace,
): OptionEdit[] {
  switch (edit.type) {
    case "option":
      return optionEdits(edit.name, edit.value, workspace);
    case "paint":
      return paintEdits(edit.sample, block, workspace);
    case "pin": {
      const { at, is } = edit;
      const others = itemsOf(block.pins)
        .filter((pin) => !(isMapping(pin) && pin.is && String(pin.at) === String(at)));
      return [{ option: ["pins"], value: orNone(is ? [...others, { at, is }] : others) }];
    }
    case "reroll":
      return [{
        option: ["reroll"],
        value: rerolled(itemsOf(block.reroll), edit.area, edit.keepsCoast),
      }];
    case "place":
      return placeEdits(edit, block, workspace);
    case "remove":
      return [{
        option: [edit.list],
        value: orNone(itemsOf(block[edit.list]).toSpliced(edit.index, 1)),
      }];
  }
}

function optionEdits(name: string, value: unknown, workspace: Workspace): OptionEdit[] {
  if (name === "kind") {
    // One kind's options mean nothing to another.
    const source = value === "file" ? filesFor("source", workspace).at(-1) : undefined;
    return [{ option: [], value: value && { kind: value, source } }];
  }
  const stale = name === "sample" || name === "tileset" ? GROUND_OPTIONS : [];
  return [{ option: [name], value }, ...stale.map((key) => ({ option: [key] }))];
}

/** The sample, if it can be painted. It throws if the options that give it cannot be read. */
export function paintableSample(workspace: Workspace): Ground | undefined {
  const block = blockOf(workspace);
  if (kindOption.parse(block.kind) !== "terrain" || block.within) return undefined;
  const { sample } = sampleRecipe(block, workspace);
  return writeGround(sample) && sample;
}

/** Leaves out the other options, so that a mistake in one of them costs no stroke. */
function sampleRecipe(
  { sample, legend, wrap, endless }: Mapping,
  workspace: Workspace,
): TerrainRecipe {
  const yaml = writeYaml({ seed: 1, map: { size: 16, sample, legend, wrap, endless } });
  const text = `---\n${yaml}---\n`;
  return readWorkspace({ ...workspace, text }).recipe as TerrainRecipe;
}

function paintEdits(sample: Ground, block: Mapping, workspace: Workspace): OptionEdit[] {
  if (kindOption.parse(block.kind) !== "terrain") return [];
  const inline = writeGround(sample);
  if (!inline) throw new InputError("this painting cannot be written as rows of symbols.");
  // A built-in sample brings options of its own, which must now be written out.
  const isInline = String(block.sample).includes("\n");
  return isInline
    ? [{ option: ["sample"], value: inline.rows }, { option: ["legend"], value: inline.legend }]
    : writeSample(sampleRecipe(block, workspace), sample)!;
}

/** The same area twice in a row is the same reroll, with the next seed. */
function rerolled(
  rerolls: unknown[],
  { x, y, width, height }: Box,
  keepsCoast: boolean,
): unknown[] {
  const area = [x, y, width, height], last = rerolls.at(-1);
  const seeds = rerolls.map((it) => isMapping(it) && Number(it.seed) || 0);
  const next = { area, seed: Math.max(1, ...seeds) + 1, keep: keepsCoast ? "coast" : undefined };
  const isAgain = isMapping(last) && String(last.area) === String(area);
  return [...isAgain ? rerolls.slice(0, -1) : rerolls, next];
}

function placeEdits(edit: PlaceEdit, block: Mapping, workspace: Workspace): OptionEdit[] {
  const { place, at, name, kind, isMoved, isRemoved } = edit;
  const items = block.places === undefined ? usualPlaces(workspace) : itemsOf(block.places);
  const written = (value: unknown[]): OptionEdit => ({
    option: ["places"],
    value: orNone(value) ?? 0,
  });
  if (place === undefined) return [written([...items, { name, kind, at }])];

  const index = items.findLastIndex((item) =>
    (isMapping(item) ? [item.name, item.was] : [item]).some((it) => sameName(String(it), place))
  );
  if (isRemoved) return [written(items.filter((_, other) => other !== index))];
  const own = items[index] ?? { was: place }, item = isMapping(own) ? own : { name: own };
  // A place with no `at` is sited by its name and kind, so it would move unless it is given one.
  const isPlaced = isMoved || item.was === undefined;
  const changed = { ...item, ...name && { name }, ...kind && { kind } };
  const next = isPlaced ? { ...changed, at, farthestFrom: undefined } : changed;
  const rename = (value: unknown): unknown => name ? renamed(value, place, name) : value;
  return [
    written(rename(index === -1 ? [...items, next] : items.with(index, next)) as unknown[]),
    ...["routes", "reach"].map((key) => ({ option: [key], value: rename(block[key]) })),
  ];
}

/** The places that an entry gets by default, which it would lose once it lists its own. */
function usualPlaces(workspace: Workspace): unknown[] {
  const { recipe } = readWorkspace(workspace);
  return isCellRecipe(recipe) ? recipe.travel.places?.map(({ count }) => count) ?? [] : [];
}

/** `value`, with each reference to the place `from` changed to `to`. */
function renamed(value: unknown, from: string, to: string, key = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(item, from, to, key));
  if (isMapping(value)) {
    return mappingOf(pairsOf(value).map(([key, item]) => [key, renamed(item, from, to, key)]));
  }
  return NAMES_PLACE.includes(key) && sameName(String(value), from) ? to : value;
}

function blockOf({ text }: Workspace): Mapping {
  const { map } = readPageText(text, FILE).value;
  return isMapping(map) ? map : {};
}

/** A list of one item may have been written without its brackets. */
function itemsOf(value: unknown): unknown[] {
  return [value ?? []].flat();
}

function orNone(items: unknown[]): unknown[] | undefined {
  return items.length > 0 ? items : undefined;
}
