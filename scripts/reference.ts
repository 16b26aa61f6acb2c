// docs/options.md, from the schemas that check entries.
import * as z from "zod";
import { featureShape } from "../src/cells/features/options.ts";
import { steeringShape } from "../src/cells/steering/mod.ts";
import { listOf } from "../src/core/words.ts";
import { downloadsShape } from "../src/entry/downloads.ts";
import { type JsonSchema, jsonSchemaOf } from "../src/entry/json-schema.ts";
import { pageShape } from "../src/entry/page.ts";
import { kindOption, seedOption, shareFilesOption } from "../src/entry/schema.ts";
import { viewShape } from "../src/entry/view.ts";
import { KIND_NAMES, kindOf } from "../src/kinds/mod.ts";
import { settingsSchema } from "../src/site/pages/settings.ts";

/** Options that several kinds take are listed once. */
const SHARED: Record<string, z.ZodRawShape> = { Steering: steeringShape, Features: featureShape };

/** A higher maximum only keeps arithmetic exact, and would puzzle a reader. */
const HIGHEST_USEFUL_BOUND = 1e9;

export function referencePage(): string {
  return [
    "# Options\n\n<!-- `deno task docs` writes this page from the schemas. -->\n\n" +
    "Choices may be typed in any letter case, and a list of one item needs no brackets. A name " +
    "such as `places.at` is a key within that option, or within each item if it is a list.\n",
    section(
      "Front matter",
      "At the top level of an entry. `map: false` there makes a page ordinary, even with a seed.",
      {
        seed: seedOption,
        ...pageShape,
        shareFiles: shareFilesOption,
      },
    ),
    section("Every map", "Under `map:`.", { kind: kindOption, ...viewShape, ...downloadsShape }),
    ...KIND_NAMES.map(kindSection),
    ...Object.entries(SHARED).map(([title, shape]) => section(title, sharedLead(shape), shape)),
    section("Site", "Under `site:` in `content/_data.yml`.", settingsSchema.shape),
  ].join("\n");
}

function takes(kind: string, shared: z.ZodRawShape): boolean {
  return Object.keys(shared).every((key) => key in kindOf({ kind }).shape);
}

function sharedLead(shared: z.ZodRawShape): string {
  const kinds = KIND_NAMES.filter((kind) => takes(kind, shared)).map(code);
  return `Under \`map:\`, for the kinds ${listOf(kinds, "and")}.`;
}

function kindSection(kind: string): string {
  const { shape, summary } = kindOf({ kind });
  const taken = Object.entries(SHARED).filter(([, shared]) => takes(kind, shared));
  const own = Object.entries(shape).filter(([key]) => !taken.some(([, shared]) => key in shared));
  const links = taken.map(([title]) => `[${title.toLowerCase()}](#${title.toLowerCase()})`);
  const more = links.length > 0 ? ` It also takes the options of ${links.join(" and ")}.` : "";
  return section(`\`kind: ${kind}\``, summary + more, Object.fromEntries(own));
}

function section(title: string, lead: string, shape: z.ZodRawShape): string {
  const head = "| option | takes | default | means |\n| --- | --- | --- | --- |";
  return `## ${title}\n\n${lead}\n\n${head}\n${rowsOf(jsonSchemaOf(z.object(shape)), "").join("")}`;
}

/** A row for each property, followed by the rows of its own properties. */
function rowsOf(schema: JsonSchema, prefix: string): string[] {
  const properties = Object.entries(mappingIn(schema)?.properties ?? {}) as [string, JsonSchema][];
  // A mapping from every look to a colour needs no row for each.
  if (properties.length > 1 && properties.every(([, { pattern }]) => pattern)) return [];
  return properties.flatMap(([name, option]) => {
    const usual = typeof option.default === "object" ? undefined : option.default;
    const cells = [code(prefix + name), formsOf(option), code(usual), option.description ?? ""];
    const row = `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
    const values = option.additionalProperties as JsonSchema | false | undefined;
    const inner = values
      ? rowsOf(values, `${prefix}${name}.*.`)
      : rowsOf(option, `${prefix}${name}.`);
    return [row, ...inner];
  });
}

function mappingIn(schema: JsonSchema): JsonSchema | undefined {
  if (schema.properties && schema.type !== "string") return schema;
  return schema.anyOf?.map(mappingIn).find((found) => found !== undefined);
}

function formsOf(schema: JsonSchema): string {
  const [type] = [schema.type].flat();
  if (schema.anyOf?.[0].type === "array" && !Array.isArray(schema.anyOf[0].items)) {
    if (JSON.stringify(schema.anyOf[0].items) === JSON.stringify(schema.anyOf[1])) return "list";
  }
  if (schema.anyOf) return [...new Set(schema.anyOf.map(formsOf))].join(", ");
  if (schema.enum ?? schema.const) return (schema.enum ?? [schema.const]).map(code).join(" ");
  if (schema.maximum as number > HIGHEST_USEFUL_BOUND) return "number";
  if (schema.minimum !== undefined) return `${schema.minimum} to ${schema.maximum}`;
  if (type === "array") return Array.isArray(schema.items) ? "pair" : "list";
  if (type === "boolean") return "`true` `false`";
  if (type === "object") return "mapping";
  if (schema.pattern && new RegExp(schema.pattern).test("#3b6ea5")) return "colour";
  return type === "string" ? "text" : "number";
}

function code(value: unknown): string {
  return value === undefined ? "" : `\`${value}\``;
}
