// Tiled saves one document in two spellings. The rest of this folder knows only the JSON one, and
// this file translates the XML one to it and back.
import type { Origin } from "../../core/errors.ts";
import { isMapping } from "../values.ts";
import { type ReadTag, type Tag, tagsAt } from "../xml.ts";

export type Json = Record<string, unknown>;

/** Only the XML spelling gives the types of a class's members, so they are kept under this key. */
export const TYPED_MEMBERS = "tmx:members";

const NUMBERS = new Set(
  ("id firstgid gid x y width height tilewidth tileheight tilecount columns margin spacing " +
    "offsetx offsety opacity parallaxx parallaxy parallaxoriginx parallaxoriginy probability " +
    "rotation tile tileid duration").split(" "),
);
const FLAGS = new Set("visible locked infinite hflip vflip rotate preferuntransformed".split(" "));

/** A list's key in JSON, and the tags that lead to its items in XML, in the order of writing. */
const LISTS = {
  properties: ["properties", "property"],
  tilesets: ["tileset"],
  tiles: ["tile"],
  objects: ["object"],
  animation: ["animation", "frame"],
  wangsets: ["wangsets", "wangset"],
  colors: ["wangcolor"],
  wangtiles: ["wangtile"],
};
const SINGLES = ["tileoffset", "grid", "transformations"];
const SHAPES = ["ellipse", "capsule", "point"];
const LAYER_TAGS = new Map(Object.entries({
  tilelayer: "layer",
  objectgroup: "objectgroup",
  imagelayer: "imagelayer",
  group: "group",
}));
const IMAGE_KEYS = {
  source: "image",
  trans: "transparentcolor",
  width: "imagewidth",
  height: "imageheight",
};

/** Notes in `origins` where each object came from. */
export function fromTmx(tag: ReadTag, origins: Map<unknown, Origin>): Json {
  const json: Json = Object.fromEntries(
    Object.entries(tag.attributes).map(([key, text]) => [key, typed(key, text!)]),
  );
  origins.set(json, tag.origin);
  if (tag.name === "property") return Object.assign(json, readProperty(tag));
  for (const [key, path] of Object.entries(LISTS)) {
    const items = tagsAt(tag, ...path);
    if (items.length > 0) json[key] = items.map((item) => fromTmx(item, origins));
  }
  for (const child of tag.children) readChild(child, tag, json, origins);
  return json;
}

function typed(key: string, text: string): unknown {
  if (FLAGS.has(key)) return text !== "0" && text !== "false";
  if (key === "wangid" && text.includes(",")) return text.split(",").map(Number);
  return NUMBERS.has(key) && Number.isFinite(+text) ? +text : text;
}

/** A property, a member of a class, or an item of a list. */
function readProperty(tag: ReadTag): Json {
  const { type = "string", value = tag.text } = tag.attributes;
  const property = { ...tag.attributes, type };
  if (type === "bool") return { ...property, value: value === "true" };
  if (["int", "float", "object"].includes(type)) return { ...property, value: Number(value) || 0 };
  if (type === "list") return { ...property, value: tagsAt(tag, "item").map(readProperty) };
  if (type !== "class") return { ...property, value };
  const members = tagsAt(tag, ...LISTS.properties).map(readProperty);
  const values = Object.fromEntries(members.map((member) => [member.name, member.value]));
  return { ...property, value: values, [TYPED_MEMBERS]: members };
}

function readChild(
  child: ReadTag,
  parent: ReadTag,
  json: Json,
  origins: Map<unknown, Origin>,
): void {
  const { name, attributes } = child;
  const type = [...LAYER_TAGS].find(([, tag]) => tag === name)?.[0];
  if (type !== undefined) {
    const layer = Object.assign(fromTmx(child, origins), { type });
    if (parent.name === "tile") json.objectgroup = layer;
    else if (Array.isArray(json.layers)) json.layers.push(layer);
    else json.layers = [layer];
  } else if (SINGLES.includes(name)) json[name] = fromTmx(child, origins);
  else if (SHAPES.includes(name)) json[name] = true;
  else if (name === "polygon" || name === "polyline") {
    json[name] = pointsIn(attributes.points ?? "");
  } else if (name === "image") {
    for (const [attribute, key] of Object.entries(IMAGE_KEYS)) json[key] = attributes[attribute];
  } else if (name === "data") {
    const chunks = tagsAt(child, "chunk").map((chunk) => {
      const part = { ...chunk.attributes, data: dataIn(chunk, child) };
      origins.set(part, chunk.origin);
      return part;
    });
    const tiles = chunks.length > 0 ? { chunks } : { data: dataIn(child, child) };
    Object.assign(json, attributes, tiles);
  }
}

function pointsIn(text: string): Json[] {
  return text.trim().split(/\s+/).map((pair) => {
    const [x, y] = pair.split(",").map(Number);
    return { x: x || 0, y: y || 0 };
  });
}

function dataIn(tag: ReadTag, data: ReadTag): unknown {
  if (data.attributes.encoding !== undefined) return tag.text;
  return tagsAt(tag, "tile").map(({ attributes }) => Number(attributes.gid ?? 0));
}

/** Parts of `json` may come from a saved map, so nothing here relies on their shape. */
export function toTmx(name: string, json: Json): Tag {
  const { image, imagewidth, imageheight, data, encoding, ...rest } = json;
  for (const shape of SHAPES) delete rest[shape];
  const children = SINGLES.flatMap((key) => objectsIn(json[key]).map((item) => toTmx(key, item)));
  if (image) {
    children.push(tagOf("image", { source: image, width: imagewidth, height: imageheight }));
  }
  children.push(...objectsIn(json.objectgroup).map(layerTag));
  for (const [key, path] of Object.entries(LISTS)) {
    const items = objectsIn(json[key])
      .map((item) =>
        key === "properties" ? propertyTag("property", item) : toTmx(path.at(-1)!, item)
      );
    if (items.length > 0) children.push(...path.length > 1 ? [tagOf(path[0], {}, items)] : items);
  }
  children.push(...objectsIn(json.layers).map(layerTag));
  children.push(...SHAPES.filter((shape) => json[shape]).map((shape) => tagOf(shape, {})));
  for (const key of ["polygon", "polyline"]) {
    const points = objectsIn(json[key]).map(({ x, y }) => `${scalarText(x)},${scalarText(y)}`).join(
      " ",
    );
    if (points !== "") children.push(tagOf(key, { points }));
  }
  if (Array.isArray(data)) {
    children.push({ ...tagOf("data", { encoding }), text: csvOf(data, Number(json.width)) });
  }
  return tagOf(name, rest, children);
}

function layerTag({ type, ...layer }: Json): Tag {
  return toTmx(LAYER_TAGS.get(type as string) ?? "objectgroup", layer);
}

function propertyTag(tagName: "property" | "item", { value, ...property }: Json): Tag {
  if (Array.isArray(value)) {
    return tagOf(tagName, property, objectsIn(value).map((item) => propertyTag("item", item)));
  }
  if (!isMapping(value)) return tagOf(tagName, { ...property, value: scalarText(value) });
  const members = property[TYPED_MEMBERS] ??
    Object.entries(value).map(([name, value]) => ({ name, type: typeOf(value), value }));
  const tags = objectsIn(members).map((member) => propertyTag("property", member));
  return tagOf(tagName, property, [tagOf("properties", {}, tags)]);
}

/** For a member that came from JSON. Tiled converts it to the type that its class gives it. */
function typeOf(value: unknown): string | undefined {
  if (Array.isArray(value)) return "list";
  if (typeof value === "number") return value === (value | 0) ? "int" : "float";
  return { boolean: "bool", object: "class" }[typeof value as string];
}

function csvOf(numbers: unknown[], width: number): string {
  const rows: string[] = [];
  for (let at = 0; at < numbers.length; at += width || Infinity) {
    rows.push(numbers.slice(at, at + width).map(scalarText).join());
  }
  return `\n${rows.join(",\n")}\n`;
}

export function objectsIn(value: unknown): Json[] {
  return [value].flat().filter(isMapping);
}

function scalarText(value: unknown): string | undefined {
  return typeof value === "object" || value === undefined ? undefined : String(value);
}

function tagOf(name: string, values: Json, children: Tag[] = []): Tag {
  const attributes: Tag["attributes"] = {};
  for (const [key, value] of Object.entries(values)) {
    if (key === "wangid" && Array.isArray(value)) attributes[key] = value.map(scalarText).join();
    else if (/^[a-z]+$/.test(key)) attributes[key] = scalarText(FLAGS.has(key) ? +!!value : value);
  }
  return { name, attributes, children, text: "" };
}
