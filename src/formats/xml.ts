// XML as a plain tree of tags, each with the line that it was written on.
import { parseXml, XmlElement, XmlError, XmlText } from "@rgrove/parse-xml";
import * as z from "zod";
import { blame, InputError, type Origin } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { escapeMarkup } from "../core/words.ts";
import { type InputFile, textOf } from "./file.ts";
import { check } from "./values.ts";

/** Illustrator names its namespaces with entities. Short ones that do not nest cannot balloon. */
const SHORT_ENTITY = /<!ENTITY\s+([\w.-]+)\s+"([^"&<]{0,200})"\s*>/g;

export interface Tag {
  name: string;
  attributes: Record<string, string | undefined>;
  children: Tag[];
  /** The text directly inside it. */
  text: string;
}

/** A tag that knows where it was written. */
export interface ReadTag extends Tag {
  children: ReadTag[];
  origin: Origin;
}

/** The document's root, which must have one of the `rootNames`. */
export function readXml(file: InputFile, ...rootNames: string[]): ReadTag {
  const source = textOf(file).replace(/\r\n?/g, "\n");
  let line = 1;
  let nextBreak = source.indexOf("\n");
  const convert = (element: XmlElement, depth: number): ReadTag => {
    for (; nextBreak >= 0 && nextBreak < element.start; line++) {
      nextBreak = source.indexOf("\n", nextBreak + 1);
    }
    const origin = { file: file.path, line };
    if (depth > LIMITS.nesting) throw tooDeep(origin);
    const { name, attributes } = element;
    const tag: ReadTag = { name, attributes, children: [], text: "", origin };
    for (const child of element.children) {
      if (child instanceof XmlElement) tag.children.push(convert(child, depth + 1));
      else if (child instanceof XmlText) tag.text += child.text;
    }
    return tag;
  };
  const root = convert(parseRoot(source, file.path), 0);
  if (rootNames.includes(root.name)) return root;
  throw new InputError(`this file starts with <${root.name}>, not <${rootNames[0]}>.`, root.origin);
}

function parseRoot(source: string, file: string): XmlElement {
  const entities = new Map(
    Array.from(source.matchAll(SHORT_ENTITY), ([, name, value]) => [`&${name};`, value]),
  );
  // Blank lines above the declaration are not legal XML, but editors and people leave them.
  const moved = source.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1");
  try {
    return parseXml(moved, {
      includeOffsets: true,
      resolveUndefinedEntity: (entity) => entities.get(entity),
    }).root!;
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep({ file });
    if (!(error instanceof XmlError)) throw error;
    const cause = error.message.replace(/ \(line \d+, column \d+\)[^]*/, "");
    const { line, column } = error;
    throw new InputError(`this is not well-formed XML. ${cause}.`, { file, line, column });
  }
}

function tooDeep(origin: Origin): InputError {
  return new InputError(`elements are nested more than ${LIMITS.nesting} deep.`, origin);
}

/** The tags at the end of a path of names: `tagsAt(set, "tiles", "tile")`. */
export function tagsAt(tag: ReadTag, ...names: string[]): ReadTag[] {
  return names.reduce(
    (tags, name) => tags.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [tag],
  );
}

/** The attributes that `shape` names, checked. Any others are left alone. */
export function readAttributes<Shape extends z.ZodRawShape>(
  tag: ReadTag,
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  return blame(tag.origin, () => check(z.object(shape), tag.attributes));
}

export function writeXml(root: Tag): string {
  return `<?xml version="1.0" encoding="UTF-8"?>\n${writeTag(root, "")}`;
}

function writeTag({ name, attributes, children, text }: Tag, indent: string): string {
  const written = Object.entries(attributes)
    .map(([key, value]) => value === undefined ? "" : ` ${key}="${escapeAttribute(value)}"`);
  const inside = children.length === 0
    ? escapeMarkup(text)
    : `\n${children.map((child) => writeTag(child, `${indent} `)).join("")}${indent}`;
  return `${indent}<${name}${written.join("")}${inside === "" ? "/>" : `>${inside}</${name}>`}\n`;
}

/** Within an attribute, a bare line break or tab would be read back as a space. */
function escapeAttribute(text: string): string {
  return escapeMarkup(text).replace(/[\t\n\r]/g, (space) => `&#${space.charCodeAt(0)};`);
}
