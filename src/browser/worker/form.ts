// The playground's form comes from the kinds' schemas, so a new option appears in it by itself.
import { isMapping, type Mapping } from "../../formats/values.ts";
import { downloadsShape } from "../../kinds/downloads.ts";
import { type JsonSchema, jsonSchemaOf } from "../../site/entry/json-schema.ts";
import { kindOption, mapSchemaOf } from "../../site/entry/schema.ts";

export interface Form {
  seed: string;
  fields: Field[];
}

export interface Field {
  name: string;
  description: string;
  /** As written; "" if left out, and null if it is more than one line of text can hold. */
  value: string | null;
  usual: string;
  choices?: string[];
}

export function formOf({ seed = "", map }: Mapping): Form {
  const block = isMapping(map) ? map : {};
  const kind = kindOption.catch("terrain").parse(block.kind);
  const options = Object.entries(jsonSchemaOf(mapSchemaOf(kind)).properties!);
  const fields = (options as [string, JsonSchema][])
    .filter(([name, schema]) => !(name in downloadsShape) && fitsOnALine(schema))
    .map(([name, schema]) => ({
      name,
      description: schema.description?.replaceAll("`", "") ?? "",
      value: lineOf(block[name] ?? ""),
      usual: lineOf(schema.default ?? "") ?? "",
      choices: choicesOf(schema),
    }));
  return { seed: String(seed), fields };
}

function fitsOnALine(schema: JsonSchema): boolean {
  const types = [schema.type ?? "object"].flat();
  return choicesOf(schema) !== undefined || types[0] !== "object" && types[0] !== "array";
}

function choicesOf(schema: JsonSchema): string[] | undefined {
  if (schema.type === "boolean") return ["true", "false"];
  return (schema.enum ?? schema.examples)?.map(String) ??
    schema.anyOf?.map(choicesOf).find((choices) => choices !== undefined);
}

function lineOf(value: unknown): string | null {
  return typeof value === "object" || String(value).includes("\n") ? null : String(value);
}
