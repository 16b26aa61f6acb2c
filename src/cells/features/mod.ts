// The table of features, and the types that follow from it.
import type { Feature } from "./feature.ts";
import { labels } from "./labels.ts";
import { lanes } from "./lanes.ts";
import { places } from "./places.ts";
import { reach } from "./reach.ts";
import { realms } from "./realms.ts";
import { rivers } from "./rivers.ts";
import { roads } from "./roads.ts";
import { rooms } from "./rooms.ts";
import { routes } from "./routes.ts";
import { secretDoors } from "./secret-doors.ts";
import { stairs } from "./stairs.ts";
import { travelTimes } from "./travel-times.ts";

/** Features are generated, labelled and reported in this order. Each follows those that it uses. */
const TABLE = {
  rivers,
  places,
  roads,
  lanes,
  travelTimes,
  realms,
  routes,
  reach,
  stairs,
  rooms,
  labels,
  secretDoors,
};

export type FeatureName = keyof typeof TABLE;

/** What the features read from a recipe, as plain data. */
export type FeatureOptions = AllOf<Parameters<Generate>[1]>;

/** What the features add to a map. */
export type FeatureFields = AllOf<ReturnType<Generate>>;

type Generate = typeof TABLE[FeatureName]["generate"];

/** Turns `A | B` into `A & B`. */
type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends
  (all: infer All) => void ? All : never;

type AnyFeature = Feature<FeatureOptions, Partial<FeatureFields>, FeatureFields>;

export const FEATURES = Object.entries(TABLE).map(([name, feature]) => (
  { name: name as FeatureName, ...feature as AnyFeature }
));
