// Tiled saves one document in two spellings. The rest of this folder knows only the JSON one, and
// this file translates the XML one to it and back.
import type { Origin } from "../../core/errors.ts";
import { isMapping } from "../values.ts";
import { type ReadTag, type Tag, tagsAt } from "../xml.ts";

export type Json = Record<string, unknown>;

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
  if (tag.name === "property") return Object.assign(json, { value: propertyValue(tag) });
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

function propertyValue(tag: ReadTag): unknown {
  const { type = "string", value = tag.text } = tag.attributes;
  if (type === "bool") return value === "true";
  if (["int", "float", "object"].includes(type)) return Number(value) || 0;
  if (type !== "class") return value;
  const members = tagsAt(tag, ...LISTS.properties);
  return Object.fromEntries(
    members.map((member) => [member.attributes.name, propertyValue(member)]),
  );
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
  else if (name === "ellipse" || name === "point") json[name] = true;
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
    Object.assign(
      json,
      attributes,
      chunks.length > 0 ? { chunks } : { data: dataIn(child, child) },
    );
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
  const { image, imagewidth, imageheight, data, encoding, ellipse, point, ...rest } = json;
  const children = SINGLES.flatMap((key) => objectsIn(json[key]).map((item) => toTmx(key, item)));
  if (image) {
    children.push(tagOf("image", { source: image, width: imagewidth, height: imageheight }));
  }
  children.push(...objectsIn(json.objectgroup).map(layerTag));
  for (const [key, path] of Object.entries(LISTS)) {
    const write = key === "properties" ? propertyTag : (item: Json) => toTmx(path.at(-1)!, item);
    const items = objectsIn(json[key]).map(write);
    if (items.length > 0) children.push(...path.length > 1 ? [tagOf(path[0], {}, items)] : items);
  }
  children.push(...objectsIn(json.layers).map(layerTag));
  if (ellipse || point) children.push(tagOf(ellipse ? "ellipse" : "point", {}));
  for (const key of ["polygon", "polyline"]) {
    const points = objectsIn(json[key]).map(({ x, y }) => `${textOf(x)},${textOf(y)}`).join(" ");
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

function propertyTag({ value, ...property }: Json): Tag {
  if (!isMapping(value)) return tagOf("property", { ...property, value: textOf(value) });
  const members = Object.entries(value).map(([name, member]) => {
    const type = { boolean: "bool", number: "float", object: "class" }[typeof member as string];
    return propertyTag({ name, type, value: member });
  });
  return tagOf("property", property, [tagOf("properties", {}, members)]);
}

function csvOf(numbers: unknown[], width: number): string {
  const rows: string[] = [];
  for (let at = 0; at < numbers.length; at += width || Infinity) {
    rows.push(numbers.slice(at, at + width).map(textOf).join());
  }
  return `\n${rows.join(",\n")}\n`;
}

export function objectsIn(value: unknown): Json[] {
  return [value].flat().filter(isMapping);
}

function textOf(value: unknown): string | undefined {
  return typeof value === "object" || value === undefined ? undefined : String(value);
}

function tagOf(name: string, values: Json, children: Tag[] = []): Tag {
  const attributes: Tag["attributes"] = {};
  for (const [key, value] of Object.entries(values)) {
    if (key === "wangid" && Array.isArray(value)) attributes[key] = value.map(textOf).join();
    else if (/^[a-z]+$/.test(key)) attributes[key] = textOf(FLAGS.has(key) ? +!!value : value);
  }
  return { name, attributes, children, text: "" };
}
