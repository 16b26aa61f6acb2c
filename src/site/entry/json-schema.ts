// The schemas that check an entry, as JSON Schema: for editors, the playground and the reference.
import { z } from "zod";
import { KIND_NAMES, type KindName, kindOf } from "../../kinds/mod.ts";
import { pageShape } from "./page.ts";
import { kindOption, mapSchemaOf, seedOption } from "./schema.ts";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Describes what an author types, and not what it is turned into. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const { $schema: _, ...json } = z.toJSONSchema(schema, {
    io: "input",
    target: "draft-7",
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => complete(zodSchema._zod.def, jsonSchema),
  });
  return json;
}

/** The front matter of any entry. */
export function entryJsonSchema(): JsonSchema {
  const page = jsonSchemaOf(z.looseObject({ seed: seedOption.optional(), ...pageShape }));
  const map = {
    type: "object",
    properties: { kind: jsonSchemaOf(kindOption) },
    allOf: KIND_NAMES.map((kind) => ({ if: isOfKind(kind), then: blockOf(kind) })),
  } as const;
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A Wayloom entry's front matter",
    ...page,
    properties: { ...page.properties, map },
  };
}

function isOfKind(kind: KindName): JsonSchema {
  const isDefault = kindOption.parse(undefined) === kind;
  return { properties: { kind: { const: kind } }, required: isDefault ? [] : ["kind"] };
}

function blockOf(kind: KindName): JsonSchema {
  return { ...jsonSchemaOf(mapSchemaOf(kind)), description: kindOf({ kind }).summary };
}

/** Puts in what zod leaves out of a schema that transforms its input. */
function complete(definition: z.core.$ZodTypes["_zod"]["def"], json: JsonSchema): void {
  if (definition.type === "map") {
    json.type = "object";
    json.additionalProperties = jsonSchemaOf(definition.valueType as z.ZodType);
  }
  if (definition.type === "default") json.default = definition.defaultValue;
}
