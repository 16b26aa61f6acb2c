// A lock of format 1 holds a hash of the very text of 0.1.0's `map.json`. To tell whether a map is
// still that one, this writes it as 0.1.0 would have: its fields alone, in its order.
import type { Terrain } from "../../art/ground.ts";
import type { CellMap } from "../../cells/cell-map.ts";
import { withShownLayers } from "../../cells/shown.ts";
import type { Mapping } from "../../formats/values.ts";
import { type Digest, digestOf } from "../disk.ts";

const TRAVEL = "routes roads places reach travelTimes unit";
/** A map that has gained one of these is no longer the same map. */
const LATER_FEATURES = ["rivers", "realms"];
const RATING = "score solutionLength detour choices wrongTurnDepth";

const FIELDS_BY_KIND: Record<string, { map: string; stats: string }> = {
  terrain: {
    map: `format kind seed stats usualTheme width height cells legend art ${TRAVEL}`,
    stats: "patterns",
  },
  tiles: {
    map: `format kind seed stats usualTheme width height legend cells ${TRAVEL} art`,
    stats: "tiles",
  },
  file: {
    map: `format kind seed width height stats usualTheme cells legend art ${TRAVEL}`,
    stats: "terrains",
  },
  maze: {
    map: "format kind seed width height grid runs centres passages gates gateSides solution stats",
    stats: `cells deadEnds loops ${RATING}`,
  },
  spaghetti: {
    map: "format kind seed width height speckleSeed featureSize walls gates solution stats",
    stats: `${RATING} outerWalls freeEnds thorns borderShare`,
  },
};

const FIELDS_BY_LIST = {
  routes: "name cost steps diagonal stops costs",
  roads: "name cost steps diagonal",
  places: "name at",
  reach: "name from limits bandByCell",
  walls: "group root curve",
};

const TERRAIN_FIELDS = "symbol name color opacity look cost walls family tiles".split(" ");

/** Whether `json`, a `map.json` with all its Tiled layers, is the map that 0.1.0 hashed. */
export function isFormat1Map(json: string, digest: Digest): boolean {
  const whole = JSON.parse(json);
  if (LATER_FEATURES.some((name) => whole[name]?.length > 0)) return false;
  const published = publicPartOf(whole), map = inFormat1(published);
  const matches = (candidate: Mapping): boolean => digestOf(JSON.stringify(candidate)) === digest;
  // A saved map that another program has rewritten was published in that program's order.
  return matches(map) || matches(published);
}

function publicPartOf(map: Mapping & CellMap): Mapping {
  if (map.legend === undefined) return map;
  const isPublic = ({ secret }: { secret?: boolean }): boolean => !secret;
  return withShownLayers({
    ...map,
    routes: map.routes.filter(isPublic),
    places: map.places.filter(isPublic),
    reach: map.reach.filter(isPublic),
  });
}

function inFormat1(map: Mapping): Mapping {
  const fields = FIELDS_BY_KIND[map.kind as string];
  const old: Mapping = { ...map, format: 1, stats: pick(map.stats as Mapping, fields.stats) };
  for (const [list, names] of Object.entries(FIELDS_BY_LIST)) {
    old[list] = (map[list] as Mapping[] | undefined)?.map((item) => pick(item, names));
  }
  // Each reader had its own order for a terrain's fields.
  old.legend = (map.legend as Terrain[] | undefined)?.map((terrain) =>
    Object.fromEntries(Object.entries(terrain).filter(([key]) => TERRAIN_FIELDS.includes(key)))
  );
  return pick(old, fields.map);
}

function pick(data: Mapping, names: string): Mapping {
  return Object.fromEntries(names.split(" ").map((name) => [name, data[name]]));
}
