// The playground's form comes from the kinds' schemas, so a new option appears in it by itself.
import { featureShape } from "../../cells/features/options.ts";
import { MAZE_THEME } from "../../draw/maze-style.ts";
import { downloadsShape } from "../../entry/downloads.ts";
import { type JsonSchema, jsonSchemaOf } from "../../entry/json-schema.ts";
import { readPageText } from "../../entry/page.ts";
import { kindOption, mapSchemaOf } from "../../entry/schema.ts";
import { viewShape } from "../../entry/view.ts";
import { extensionOf } from "../../formats/file.ts";
import { isMapping, type Mapping } from "../../formats/values.ts";
import type { Kind } from "../../kinds/kind.ts";
import { KIND_NAMES, type KindName, kindOf } from "../../kinds/mod.ts";
import { terrainShape } from "../../kinds/terrain/mod.ts";
import { builtInSample } from "../../kinds/terrain/samples.ts";
import { FILE, nameFrom, type Workspace } from "./workspace.ts";

export interface Form {
  seed: string;
  fields: FormField[];
}

export interface FormField {
  name: string;
  label: string;
  group: string;
  description: string;
  /** As written; "" if left out, and null if it is more than a control can hold. */
  value: string | null;
  /** What the map gets if the option is left out. */
  usual: string;
  /** What each item of its menu writes into the entry. */
  choices?: Record<string, unknown>;
  /** The ends of its slider. */
  range?: [least: number, most: number];
  /** Words that its box takes besides a number. */
  words?: string[];
  /** The extensions of the files that it takes. */
  extensions?: string[];
  /** What is typed goes under this key of the option, as in `outline: { text: MAX }`. */
  key?: string;
}

const FLAG_CHOICES = { yes: true, no: false };
const GROUPS = [
  "Map",
  "Rivers, realms and places",
  "Towns and dungeons",
  "Travel",
  "Drawing",
  "Fine tuning",
] as const;

/** For the options whose own names would make poor labels. */
const LABELS: Record<string, string> = {
  n: "Pattern size",
  wrap: "Map wraps round",
  sampleWrap: "Sample wraps round",
  ground: "Side view",
  connect: "Join open ground",
  routes: "Route",
  diagonal: "Diagonal steps",
  unit: "Unit of cost",
  lanes: "Sea lanes",
  overlay: "Numbered grid",
  scale: "One cell measures",
  braid: "Loops",
  wall: "Town wall",
  weave: "Crossings",
  labels: "Names of features",
  start: "Picture at the start",
  finish: "Picture at the finish",
  endless: "Goes on for ever",
};

/** The defaults that the schema does not state, because a sample may bring its own. */
const USUAL: Mapping = {
  n: "automatic",
  symmetry: "automatic",
  sampleWrap: "automatic",
  endless: false,
  wall: "automatic",
  routeStyle: "line",
  subset: "all",
  roads: "automatic",
  lanes: "automatic",
  size: "automatic",
  theme: "automatic",
};

const FINE_TUNING = [
  "n",
  "symmetry",
  "wrap",
  "sampleWrap",
  "ground",
  "border",
  "connect",
  "subset",
  "algorithm",
  "braid",
  "featureSize",
  "wallLength",
  "branching",
  "spacing",
];
const TRAVEL = ["routes", "roads", "lanes", "diagonal", "unit", "pace"];
const BUILT = ["wall", "rooms", "entrance", "stairs", "secretDoors", "below"];
const AT_GATES = ["start", "finish"];

const PICTURES = ["png", "jpg", "jpeg", "svg", "bmp"];
const MAPS = ["png", "bmp", "txt", "csv", "tsv", "json", "tmx", "tmj", "map"];
const EXTENSIONS: Record<string, string[]> = {
  sample: MAPS,
  source: MAPS,
  tileset: ["yml", "yaml", "xml", "tsx", "tsj"],
  shape: [...PICTURES, "txt", "csv"],
  outline: [...PICTURES, "txt", "csv"],
  theme: ["yml", "yaml"],
  below: ["md"],
  picture: PICTURES,
  start: PICTURES,
  finish: PICTURES,
};

/** These take a number, or one of a few words. */
const COUNTS = ["rivers", "realms", "places"];
const FOR_CELLS_ONLY = ["overlay", "routeStyle", "scale"];
/** Any map may name these themes, but they show nothing of their own on the other sort of map. */
const MAZE_THEMES = ["groups", "branches", "speckle", "heat"], CELL_THEMES = ["tiles"];

const ROUTES: Mapping = Object.fromEntries(
  [["west", "east"], ["north", "south"], ["northwest", "southeast"], ["southwest", "northeast"]]
    .map(([from, to]) => [`${from} to ${to}`, [{ from, to }]]),
);

export function formOf(workspace: Workspace): Form {
  const { seed = "", map } = readPageText(workspace.text, FILE).value;
  const block = isMapping(map) ? map : {};
  const kind = kindOption.catch("terrain").parse(block.kind);
  const options = Object.entries(jsonSchemaOf(mapSchemaOf(kind)).properties!);
  const fields = (options as [string, JsonSchema][])
    .filter(([name]) => !(name in downloadsShape) && isOffered(name, kindOf({ kind })))
    .flatMap(([name, schema]) => fieldOf(name, schema, kind, block, workspace) ?? [])
    .flatMap((field) => field.name === "outline" ? withWordField(field, block) : field);
  return {
    seed: String(seed),
    fields: GROUPS.flatMap((name) => fields.filter(({ group }) => group === name)),
  };
}

function fieldOf(
  name: string,
  schema: JsonSchema,
  kind: KindName,
  block: Mapping,
  workspace: Workspace,
): FormField | undefined {
  const isCount = COUNTS.includes(name), [type = "object"] = [schema.type].flat();
  const choices = isCount ? undefined : choicesOf(name, schema, kind, workspace);
  if (!choices && (type === "object" || type === "array") && !isCount) return undefined;
  const hasSlider = type === "number" && schema.default !== undefined;
  return {
    name,
    label: labelOf(name),
    group: groupOf(name),
    description: schema.description?.replaceAll("`", "") ?? "",
    value: block[name] === undefined ? "" : wordFor(block[name], choices),
    usual: wordFor(usualOf(name, schema.default, kind, block), choices)!,
    choices,
    range: hasSlider ? [schema.minimum!, schema.maximum!] : undefined,
    words: isCount ? ["auto", "none"] : undefined,
    extensions: EXTENSIONS[name],
  };
}

/** An outline is chosen from a menu, or typed as a word. */
function withWordField(outline: FormField, block: Mapping): FormField[] {
  const word = isMapping(block.outline) ? wordFor(block.outline.text) : "";
  return [{ ...outline, ...word && { value: "a word" } }, {
    name: outline.name,
    key: "text",
    label: "Outline as a word",
    group: outline.group,
    description: "A word or a name for the maze to spell.",
    value: word,
    usual: "none",
  }];
}

/** The names of the added files that an option could take. */
export function filesFor(
  option: string,
  { entryPath = FILE, bytesByPath = {} }: Workspace,
): string[] {
  return Object.keys(bytesByPath).filter((path) => EXTENSIONS[option]?.includes(extensionOf(path)))
    .map((path) => nameFrom(entryPath, path));
}

function choicesOf(
  name: string,
  schema: JsonSchema,
  kind: KindName,
  workspace: Workspace,
): FormField["choices"] {
  if (name === "routes") return ROUTES;
  if (schema.type === "boolean") return FLAG_CHOICES;
  if (name === "labels") return { auto: ["auto"], none: "none" };
  const hasSource = kind === "file" || filesFor("source", workspace).length > 0;
  const words = name === "kind"
    ? KIND_NAMES.filter((other) => other !== "file" || hasSource)
    : [schema, ...schema.anyOf ?? []].flatMap((form) => form.enum ?? form.examples ?? []);
  if (words.length === 0 && !(name in EXTENSIONS)) return undefined;
  const otherThemes = kindOf({ kind }).isPuzzle ? CELL_THEMES : MAZE_THEMES;
  const offered = words.filter((word) => name !== "theme" || !otherThemes.includes(`${word}`));
  return Object.fromEntries([...offered, ...filesFor(name, workspace)].map((word) => [word, word]));
}

/** The menu item that stands for a value, or else the value itself if it fits on a line. */
function wordFor(value: unknown, choices: FormField["choices"] = {}): string | null {
  const spelling = (item: unknown): string =>
    JSON.stringify(item).replaceAll('"', "").toLowerCase();
  const word = Object.keys(choices).find((word) => spelling(choices[word]) === spelling(value));
  return word ?? (typeof value === "object" || String(value).includes("\n") ? null : String(value));
}

function labelOf(name: string): string {
  return LABELS[name] ??
    name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase();
}

function groupOf(name: string): typeof GROUPS[number] {
  if (name === "theme") return "Map";
  if (BUILT.includes(name)) return "Towns and dungeons";
  if (TRAVEL.includes(name)) return "Travel";
  if (name in featureShape) return "Rivers, realms and places";
  if (name in viewShape || AT_GATES.includes(name)) return "Drawing";
  return FINE_TUNING.includes(name) ? "Fine tuning" : "Map";
}

function isOffered(name: string, { isPuzzle }: Kind): boolean {
  return !(isPuzzle && FOR_CELLS_ONLY.includes(name));
}

/** An option's value when the entry leaves it out. */
function usualOf(name: string, stated: unknown, kind: KindName, block: Mapping): unknown {
  if (stated !== undefined && typeof stated !== "object") return stated;
  if (name === "theme" && kindOf({ kind }).isPuzzle) return MAZE_THEME;
  const sample = kind === "terrain" ? terrainShape.sample.safeParse(block.sample).data : undefined;
  const { options, theme, places } = builtInSample(sample ?? "") ?? {};
  const fromSample: Mapping = { ...options, theme, places: block.routes ? undefined : places };
  return fromSample[name] ?? USUAL[name] ?? "none";
}
