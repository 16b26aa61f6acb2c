// The layers of a Tiled map, in Tiled's JSON form.
import type { Ground } from "../../art/ground.ts";
import type { Point } from "../../grid/grid.ts";
import { ORIENTATION_SHIFT } from "../../grid/orientation.ts";
import { idOf, type TileArt } from "../../art/tile-art.ts";
import { type Json, objectsIn } from "./tmx.ts";
import { groupKey } from "./layers.ts";

const SHOWN = { x: 0, y: 0, opacity: 1, visible: true };

interface Line {
  name: string;
  cost: number;
  steps: Point[];
}

/** What becomes Tiled's object layers. */
export interface MapObjects {
  routes?: Line[];
  roads?: Line[];
  places?: { name: string; at: Point }[];
}

/** The tile layers within their groups, and then any routes and places. */
export function tiledLayers(
  map: Ground & MapObjects,
  art: TileArt,
  firstGids: number[],
): Json {
  const layers: Json[] = [];
  let nextlayerid = 1, nextobjectid = 1;
  art.layers.forEach(({ groups = [], extras = {} }, index) => {
    const siblings = groups.reduce((outer, name, depth) => {
      const last = outer.at(-1);
      if (last?.type !== "group" || last.name !== name) {
        const [own] = objectsIn(extras[groupKey(depth)]);
        outer.push({ ...own, id: nextlayerid++, type: "group", name, ...SHOWN, layers: [] });
      }
      return outer.at(-1)!.layers as Json[];
    }, layers);
    const layer = tileLayer(map, art, index, firstGids);
    for (const depth of groups.keys()) delete layer[groupKey(depth)];
    siblings.push({ ...layer, id: nextlayerid++ });
  });
  for (const [name, found] of Object.entries(objectsOf(map, art))) {
    if (found.length === 0) continue;
    const objects = found.map((object) => ({ id: nextobjectid++, ...object }));
    // Hidden, since they are there for a game to read, and are no part of the level's look.
    layers.push({
      id: nextlayerid++,
      type: "objectgroup",
      name,
      ...SHOWN,
      visible: false,
      objects,
    });
  }
  return { nextlayerid, nextobjectid, layers };
}

function tileLayer(ground: Ground, art: TileArt, index: number, firstGids: number[]): Json {
  const { name, opacity = 1, hidden, offset, tint, extras } = art.layers[index];
  const numberByItem = ground.legend.map(({ tiles }) => {
    const tile = tiles?.[index];
    if (!tile) return 0;
    const id = idOf(art.sheets[tile.sheet], tile.picture);
    return (tile.orientation << ORIENTATION_SHIFT | firstGids[tile.sheet] + id) >>> 0;
  });
  return {
    ...extras,
    type: "tilelayer",
    name,
    width: ground.width,
    height: ground.height,
    ...SHOWN,
    opacity,
    visible: !hidden,
    ...offset && { offsetx: offset[0], offsety: offset[1] },
    ...tint && { tintcolor: tint },
    encoding: "csv",
    data: ground.cells.map((item) => numberByItem[item]),
  };
}

function objectsOf(
  { routes = [], roads = [], places = [] }: MapObjects,
  { cell }: TileArt,
): Record<string, Json[]> {
  const centreOf = ([x, y]: Point): Json => ({
    x: (x + 0.5) * cell.width,
    y: (y + 0.5) * cell.height,
  });
  const object = { x: 0, y: 0, width: 0, height: 0, rotation: 0, visible: true };
  const lineOf = ({ name, cost, steps }: Line): Json => ({
    name,
    ...object,
    properties: [{ name: "cost", type: "float", value: cost }],
    polyline: steps.map(centreOf),
  });
  return {
    Routes: routes.map(lineOf),
    Roads: roads.map(lineOf),
    Places: places.map(({ name, at }) => ({ name, ...object, ...centreOf(at), point: true })),
  };
}
