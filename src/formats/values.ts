// Schemas for what authors type. Our YAML reader leaves every scalar as its source text, so that
// `000080` and `042` lose nothing; each schema here says what its text means.
import * as z from "zod";
import { InputError, type OptionPath } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import { formatNumber } from "../core/words.ts";
import type { Box } from "../grid/box.ts";
import type { Point, Size } from "../grid/grid.ts";

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** "1,024" is left out: it is more likely one number than two. The second х is Cyrillic. */
const SIDES = /^(?!\d,\d{3}$)(\d+)(?:\s*(?:[xх×✕*,]|by)\s*(\d+))?$/i;
const FLAGS = new Map<string, boolean>(
  Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }),
);

/** Checks a value with `schema`, after `interpret` has converted it if it is text. */
export function fromText<Schema extends z.ZodType>(
  interpret: (text: string) => unknown,
  schema: Schema,
): z.ZodType<z.output<Schema>> {
  return z.preprocess(
    (value) => typeof value === "string" ? interpret(value.trim()) : value,
    schema,
  );
}

interface Message {
  error: (issue: { input?: unknown }) => string;
}

/** An error message of the form `must be <wanted>, not "<what was typed>"`. */
export function mustBe(wanted: string): Message {
  return {
    error: ({ input }) =>
      typeof input === "string" || typeof input === "number"
        ? `must be ${wanted}, not "${input}".`
        : `must be ${wanted}.`,
  };
}

function toNumber(text: string): number | string {
  return DECIMAL.test(text) ? Number(text) : text;
}

export function text(): z.ZodType<string> {
  return z.string(mustBe("text")).meta({ type: ["string", "number"] });
}

export function number(
  least: number,
  most: number,
  message: Message = mustBe(`a number from ${formatNumber(least)} to ${formatNumber(most)}`),
): z.ZodType<number> {
  return fromText(toNumber, z.number(message).min(least, message).max(most, message));
}

export function integer(least: number, most: number): z.ZodType<number> {
  const message = mustBe(`a whole number from ${formatNumber(least)} to ${formatNumber(most)}`);
  return fromText(toNumber, z.int(message).min(least, message).max(most, message));
}

export function flag(): z.ZodType<boolean> {
  const toFlag = (text: string): unknown => FLAGS.get(text.toLowerCase()) ?? text;
  return fromText(toFlag, z.boolean(mustBe("true or false")));
}

/** One of `names`, in any letter case, and with or without the spaces and hyphens in it. */
export function choice<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  const plain = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, "");
  const error = ({ input }: { input?: unknown }): string =>
    typeof input === "string"
      ? `cannot be "${input}". ${suggest(input, names)}`
      : `must be one of ${names.join(", ")}.`;
  return fromText(
    (text) => names.find((name) => plain(name) === plain(text)) ?? text,
    z.enum(names, { error }),
  );
}

/** `#rrggbb` in lower case, from three or six digits with or without the `#`. */
export function color(): z.ZodType<string> {
  const message = mustBe('a colour such as "#3b6ea5"');
  const toColor = (text: string): string => {
    const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text)?.[1].toLowerCase();
    if (digits === undefined) return text;
    return `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
  };
  const schema = z.string(message).regex(/^#[\da-f]{6}$/, message);
  return fromText(toColor, schema).meta({ pattern: "^#?([0-9a-fA-F]{3}){1,2}$" });
}

/** A positive cost, or `blocked`, which becomes `null`. */
export function cost(): z.ZodType<number | null> {
  const message = mustBe('a number above 0 and up to 1,000,000,000, or "blocked"');
  const toCost = (text: string): unknown => /^(blocked|null)$/i.test(text) ? null : toNumber(text);
  return fromText(toCost, z.number(message).positive(message).max(1e9, message).nullable())
    .meta({ anyOf: [{ type: "number", exclusiveMinimum: 0 }, { const: "blocked" }] });
}

/** `[x, y]`. Whether it lies on the map is for the caller to say. */
export function point(): z.ZodType<Point> {
  const coordinate = fromText(toNumber, z.int(mustBe("a whole number")));
  return z.tuple([coordinate, coordinate], mustBe("a position such as [3, 4]"));
}

/** `[x, y, width, height]`. Whether it lies on the map is for the caller to say. */
export function area(): z.ZodType<Box> {
  const coordinate = fromText(toNumber, z.int(mustBe("a whole number")));
  const side = fromText(toNumber, z.int(mustBe("a whole number")).min(1, mustBe("1 or more")));
  const message = mustBe("[x, y, width, height], such as [10, 5, 20, 15]");
  return z.array(z.unknown(), message).length(4, message)
    .pipe(z.tuple([coordinate, coordinate, side, side]))
    .transform(([x, y, width, height]) => ({ x, y, width, height }));
}

/** `64x48`, `64 × 48`, `[64, 48]`, or `64` for a square. */
export function size(leastSide: number, mostSide: number, mostArea: number): z.ZodType<Size> {
  const toSides = (text: string): unknown => {
    const [, width, height = width] = SIDES.exec(text.normalize("NFKC")) ?? [];
    return width === undefined ? text : [width, height];
  };
  const side = integer(leastSide, mostSide);
  return fromText(toSides, z.tuple([side, side], mustBe("like 64x48, [64, 48] or 64")))
    .refine(
      ([width, height]) => width * height <= mostArea,
      `is too large: width times height may be at most ${formatNumber(mostArea)}.`,
    )
    .transform(([width, height]) => ({ width, height }))
    .meta({ type: ["string", "integer", "array"] });
}

/** An object moves its digit keys to the front, so a mapping notes the order that they came in. */
const WRITTEN_ORDER: unique symbol = Symbol("written order");

export type Mapping = Record<string, unknown> & { [WRITTEN_ORDER]?: string[] };

export function isMapping(value: unknown): value is Mapping {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function mappingOf(pairs: Iterable<readonly [string, unknown]>): Mapping {
  const byKey = new Map(pairs);
  const order = { value: [...byKey.keys()] };
  return Object.defineProperty(Object.fromEntries(byKey), WRITTEN_ORDER, order);
}

/** A mapping's keys and values, in written order. */
export function pairsOf(mapping: Mapping): [string, unknown][] {
  if (mapping instanceof Map) return [...mapping];
  return (mapping[WRITTEN_ORDER] ?? Object.keys(mapping)).map((key) => [key, mapping[key]]);
}

/** A mapping with keys of the author's choosing, in the order that they were written. */
export function mapping<Value>(value: z.ZodType<Value>): z.ZodType<Map<string, Value>> {
  const toMap = (input: unknown): unknown => isMapping(input) ? new Map(pairsOf(input)) : input;
  return z.preprocess(toMap, z.map(z.string(), value, mustBe("a mapping of `key: value` pairs")));
}

/** A list; a single item needs no brackets. */
export function list<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess(
    (input) => input === undefined || Array.isArray(input) ? input : [input],
    z.array(item),
  );
}

/** A mapping with known keys. Any other key is an error that suggests the nearest. */
export function options<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `is not an option here. ${suggest(issue.keys[0], Object.keys(shape))}`
        : `must be a mapping with keys such as ${Object.keys(shape).slice(0, 3).join(", ")}.`,
  });
}

type Issue = z.core.$ZodIssue;

/** Checks a value, or throws an `InputError` that blames the option at fault. */
export function check<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const { path, message, input } = clearestIssue(result.error.issues);
  const isMissing = input === undefined && message.startsWith("must");
  const problem = `${nameInMessage(path)} ${isMissing ? `is missing: it ${message}` : message}`;
  throw new InputError(problem.trim(), { option: path as OptionPath });
}

function clearestIssue(issues: readonly Issue[]): Issue {
  // A misspelt key explains the missing one beside it, so it goes first.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code === "unrecognized_keys") return { ...issue, path: [...issue.path, issue.keys[0]] };
  if (issue.code !== "invalid_union") return issue;
  // Of a union's forms, the author meant the one that failed furthest in.
  const [deepest] = issue.errors.map(clearestIssue).sort((a, b) => b.path.length - a.path.length);
  const isClearer = deepest?.path.length > 0 || issue.message === "Invalid input";
  return deepest && isClearer ? { ...deepest, path: [...issue.path, ...deepest.path] } : issue;
}

/** The lists whose items have names of their own. */
const ITEM_NAMES = new Map([
  ["size", ["width", "height"]],
  ["area", ["x", "y", "width", "height"]],
]);

/** What a message calls the value at `path`. */
export function nameInMessage(path: readonly PropertyKey[]): string {
  const key = path.findLast((step) => typeof step === "string"), last = path.at(-1);
  if (key === undefined) return "this";
  if (typeof last !== "number") return `"${key}"`;
  const item = ITEM_NAMES.get(key)?.[last];
  return item ? `the ${item} in "${key}"` : `an item of "${key}"`;
}
