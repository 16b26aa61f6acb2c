// The front matter that any page may have, with or without a map.
import * as z from "zod";
import { InputError } from "../core/errors.ts";
import { check, flag, fromText, isMapping, type Mapping, mustBe, text } from "../formats/values.ts";
import type { Yaml } from "../formats/yaml/document.ts";
import { locating } from "../formats/yaml/positions.ts";
import { readData } from "./data.ts";
import { requireFenced, splitFrontMatter } from "./front-matter.ts";

/** A Markdown file, as plain JSON data. */
export interface Page {
  /** As errors should name it. */
  file: string;
  /** The front matter's, or else made from the file's name. */
  title: string;
  description?: string;
  tags: string[];
  /** ISO 8601, in UTC. Only ever what the author wrote: never the file's own date. */
  date?: string;
  draft: boolean;
  /** The Markdown after the front matter. */
  body: string;
}

/** The year must come first: 01/02/2027 is a different day in different countries. */
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[-+]\d\d:?\d\d)?)?$/i;

/** The front matter that every page may have. Other keys are the author's own business. */
export const pageShape = {
  title: text().optional().describe("The page's title; without it, the file's name."),
  description: text().optional().describe("A sentence for the gallery, the feed and previews."),
  tags: fromText((tags) => tags.split(","), z.array(text(), mustBe("a list such as [a, b]")))
    .default([]).meta({ type: ["array", "string"] }).describe("Each tag gets a page of its own."),
  date: fromText(toInstant, z.iso.datetime(mustBe("a date such as 2027-01-31")))
    .optional().meta({ format: undefined, pattern: undefined })
    .describe(
      "Such as 2027-01-31. It orders the gallery and the feed, newest first. A time is in " +
        "UTC unless it has an offset.",
    ),
  draft: flag().default(false).describe("A draft is left out of a build."),
};

const pageSchema = z.object(pageShape);

/** A Markdown file, read but not yet checked. */
export interface PageText extends Yaml {
  value: Mapping;
  body: string;
}

/** The keys that make a page an entry. */
export function isEntryKey(key: string): boolean {
  return /^(seed|map)$/i.test(key);
}

export function readPageText(markdown: string, file: string): PageText {
  const parts = splitFrontMatter(markdown, file);
  requireFenced(parts, file);
  const yaml = readData(parts.language, parts.frontMatter, file, isEntryKey);
  const wanted = mustBe("lines of `key: value`, with a space after each colon");
  const value = locating(yaml, () => check(z.custom<Mapping>(isMapping, wanted), yaml.value ?? {}));
  return { ...yaml, value, body: parts.body };
}

export function pageOf(source: PageText): Page {
  const { file, body, value } = source;
  const { title, tags, ...rest } = locating(source, () => {
    // Ignored as a key of the author's own, `Draft: true` would be published.
    requireLowerCase(value, (key) => Object.hasOwn(pageShape, key) && !Object.hasOwn(value, key));
    return check(pageSchema, value);
  });
  const distinctTags = new Set(tags.map((tag) => tag.trim()).filter((tag) => tag !== ""));
  return { file, title: title?.trim() || titleFrom(file), tags: [...distinctTags], body, ...rest };
}

/** Refuses a key that, but for its capitals, would be one of ours. */
export function requireLowerCase(value: Mapping, isOurs: (key: string) => boolean): void {
  const key = Object.keys(value).find((it) => it !== it.toLowerCase() && isOurs(it.toLowerCase()));
  if (key === undefined) return;
  throw new InputError(`write "${key}" as "${key.toLowerCase()}".`, { option: [key] });
}

/** "Salt coast" for salt-coast.md or salt-coast/index.md. */
export function titleFrom(file: string): string {
  const name = file.replace(/([/\\]index)?(\.page)?\.\w+$/i, "").replace(/^.*[/\\]/, "");
  return name.normalize().replace(/[-_]+/g, " ").replace(/^./u, (first) => first.toUpperCase());
}

function toInstant(typed: string): string {
  const padded = typed.replaceAll("/", "-").replace(/(?<=[-T ])\d(?!\d)/g, "0$&");
  const [, day, time = "00:00", offset = "Z"] = DATE.exec(padded) ?? [];
  // Date would roll 30 February over into March.
  if (!z.iso.date().safeParse(day).success) return typed;
  return new Date(`${day}T${time}${offset.toUpperCase()}`).toJSON() ?? typed;
}
