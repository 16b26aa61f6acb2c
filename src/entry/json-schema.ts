// The schemas that check an entry, as JSON Schema: for editors, the playground and the reference.
import * as z from "zod";
import { KIND_NAMES, type KindName, kindOf } from "../kinds/mod.ts";
import { pageShape } from "./page.ts";
import { kindOption, mapSchemaOf, seedOption, shareFilesOption } from "./schema.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Describes what an author types, and not what it is turned into. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => complete(zodSchema, jsonSchema),
  });
  return json;
}

/** The front matter of any entry. */
export function entryJsonSchema(): JsonSchema {
  const page = jsonSchemaOf(
    z.looseObject({ seed: seedOption.optional(), ...pageShape, shareFiles: shareFilesOption }),
  );
  const map = {
    type: ["object", "boolean"],
    not: { const: true },
    properties: { kind: jsonSchemaOf(kindOption) },
    allOf: KIND_NAMES.map((kind) => ({ if: isOfKind(kind), then: blockOf(kind) })),
  } as JsonSchema;
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A Wayloom entry's front matter",
    ...page,
    properties: { ...page.properties, map },
  };
}

function isOfKind(kind: KindName): JsonSchema {
  const isDefault = kindOption.parse(undefined) === kind;
  const required = isDefault ? [] : ["kind"];
  return { type: "object", properties: { kind: { const: kind } }, required };
}

function blockOf(kind: KindName): JsonSchema {
  return { ...jsonSchemaOf(mapSchemaOf(kind)), description: kindOf({ kind }).summary };
}

/** Puts in what zod leaves out of a schema that transforms its input. */
function complete(schema: z.core.$ZodTypes, json: JsonSchema): void {
  const definition = schema._zod.def, { examples } = z.globalRegistry.get(schema) ?? {};
  if (examples) json.examples = examples as string[];
  if (json.maximum === Number.MAX_SAFE_INTEGER) delete json.maximum, delete json.minimum;
  if (definition.type === "default") json.default = definition.defaultValue;
  if (definition.type === "map") {
    json.type = "object";
    json.additionalProperties = jsonSchemaOf(definition.valueType as z.ZodType);
  }
  const hasShortForm = definition.type === "pipe" && definition.in._zod.def.type === "transform";
  if (hasShortForm) allowShortForm(json);
}

/** Many options can be cut short: a name in place of a mapping, or one item in place of a list. */
function allowShortForm(json: JsonSchema): void {
  if (json.type === "object" && json.properties) {
    Object.assign(json, { type: ["object", "string", "number"] });
  }
  if (json.type === "array" && !Array.isArray(json.items)) {
    json.anyOf = [{ type: "array", items: json.items }, json.items as JsonSchema];
    delete json.type, delete json.items;
  }
}
