// The playground's form comes from the kinds' schemas, so a new option appears in it by itself.
import { featureShape } from "../../cells/features/options.ts";
import { MAZE_THEME } from "../../draw/maze-style.ts";
import { downloadsShape } from "../../entry/downloads.ts";
import { type JsonSchema, jsonSchemaOf } from "../../entry/json-schema.ts";
import { kindOption, mapSchemaOf } from "../../entry/schema.ts";
import { viewShape } from "../../entry/view.ts";
import { isMapping, type Mapping } from "../../formats/values.ts";
import type { Kind } from "../../kinds/kind.ts";
import { KIND_NAMES, type KindName, kindOf } from "../../kinds/mod.ts";
import { terrainShape } from "../../kinds/terrain/mod.ts";
import { builtInSample } from "../../kinds/terrain/samples.ts";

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
  /** What leaving it out comes to. */
  usual: string;
  /** What each item of its menu writes into the entry. */
  choices?: Record<string, unknown>;
  /** The ends of its slider. */
  range?: [least: number, most: number];
}

const FLAG_CHOICES = { yes: true, no: false };
const GROUPS = ["Map", "Places and routes", "Drawing", "Fine tuning"] as const;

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
};

/** The defaults that the schema does not state, because a sample may bring its own. */
const USUAL: Mapping = {
  n: 2,
  symmetry: "rotate",
  sampleWrap: false,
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
];
const FOR_CELLS_ONLY = ["overlay", "routeStyle", "scale"];

const ROUTES: Mapping = Object.fromEntries(
  [["west", "east"], ["north", "south"], ["northwest", "southeast"], ["southwest", "northeast"]]
    .map(([from, to]) => [`${from} to ${to}`, [{ from, to }]]),
);

export function formOf({ seed = "", map }: Mapping): Form {
  const block = isMapping(map) ? map : {};
  const kind = kindOption.catch("terrain").parse(block.kind);
  const options = Object.entries(jsonSchemaOf(mapSchemaOf(kind)).properties!);
  const fields = (options as [string, JsonSchema][])
    .filter(([name]) => !(name in downloadsShape) && isOffered(name, kindOf({ kind })))
    .flatMap(([name, schema]) => fieldOf(name, schema, kind, block) ?? []);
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
): FormField | undefined {
  const choices = choicesOf(name, schema, kind), [type = "object"] = [schema.type].flat();
  if (!choices && (type === "object" || type === "array") && name !== "places") return undefined;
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
  };
}

function choicesOf(name: string, schema: JsonSchema, kind: KindName): FormField["choices"] {
  if (name === "routes") return ROUTES;
  if (schema.type === "boolean") return FLAG_CHOICES;
  // A kind that needs no seed makes nothing without a file.
  const words = name === "kind"
    ? KIND_NAMES.filter((other) => other === kind || kindOf({ kind: other }).needsSeed)
    : [schema, ...schema.anyOf ?? []].flatMap((form) => form.enum ?? form.examples ?? []);
  return words.length > 0 ? Object.fromEntries(words.map((word) => [word, word])) : undefined;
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
  if (name in featureShape) return "Places and routes";
  if (name in viewShape) return "Drawing";
  return FINE_TUNING.includes(name) ? "Fine tuning" : "Map";
}

function isOffered(name: string, { isPuzzle }: Kind): boolean {
  return name !== "source" && !(isPuzzle && FOR_CELLS_ONLY.includes(name));
}

/** What an option comes to when the entry leaves it out. */
function usualOf(name: string, stated: unknown, kind: KindName, block: Mapping): unknown {
  if (stated !== undefined && typeof stated !== "object") return stated;
  if (name === "theme" && kindOf({ kind }).isPuzzle) return MAZE_THEME;
  const sample = kind === "terrain" ? terrainShape.sample.safeParse(block.sample).data : undefined;
  const { options, theme, places } = builtInSample(sample ?? "") ?? {};
  const fromSample: Mapping = { ...options, theme, places: block.routes ? undefined : places };
  return fromSample[name] ?? USUAL[name] ?? "none";
}
