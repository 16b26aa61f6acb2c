// The playground's form comes from the kinds' schemas, so a new option appears in it by itself.
import { downloadsShape } from "../../entry/downloads.ts";
import { type JsonSchema, jsonSchemaOf } from "../../entry/json-schema.ts";
import { kindOption, mapSchemaOf } from "../../entry/schema.ts";
import { isMapping, type Mapping } from "../../formats/values.ts";
import { KIND_NAMES, type KindName, kindOf } from "../../kinds/mod.ts";
import { groupOf, GROUPS, isOffered, labelOf, ROUTES, usualOf } from "./wording.ts";

export interface Form {
  seed: string;
  fields: Field[];
}

export interface Field {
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
): Field | undefined {
  const choices = choicesOf(name, schema, kind), [type = "object"] = [schema.type].flat();
  if (!choices && (type === "object" || type === "array") && name !== "places") return undefined;
  const isSlid = type === "number" && schema.default !== undefined;
  return {
    name,
    label: labelOf(name),
    group: groupOf(name),
    description: schema.description?.replaceAll("`", "") ?? "",
    value: block[name] === undefined ? "" : wordFor(block[name], choices),
    usual: wordFor(usualOf(name, schema.default, kind, block), choices)!,
    choices,
    range: isSlid ? [schema.minimum!, schema.maximum!] : undefined,
  };
}

function choicesOf(name: string, schema: JsonSchema, kind: KindName): Field["choices"] {
  if (name === "routes") return ROUTES;
  if (schema.type === "boolean") return FLAG_CHOICES;
  // A kind that needs no seed makes nothing without a file.
  const words = name === "kind"
    ? KIND_NAMES.filter((other) => other === kind || kindOf({ kind: other }).needsSeed)
    : [schema, ...schema.anyOf ?? []].flatMap((form) => form.enum ?? form.examples ?? []);
  return words.length > 0 ? Object.fromEntries(words.map((word) => [word, word])) : undefined;
}

/** The menu item that stands for a value, or else the value itself if it fits on a line. */
function wordFor(value: unknown, choices: Field["choices"] = {}): string | null {
  const spelling = (item: unknown): string =>
    JSON.stringify(item).replaceAll('"', "").toLowerCase();
  const word = Object.keys(choices).find((word) => spelling(choices[word]) === spelling(value));
  return word ?? (typeof value === "object" || String(value).includes("\n") ? null : String(value));
}
