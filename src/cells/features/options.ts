// The options of all the features together: in an entry, in its recipe, and on its page.
import type * as z from "zod";
import type { OptionEdit } from "../../core/map.ts";
import { type FeaturePlan, isSecret, type Secrets } from "../cell-map.ts";
import { FEATURES } from "./mod.ts";

/** What a recipe holds that is not written among these options. */
type Unwritten = "scale" | "secretKey" | "parentSecrets";

export const featureShape: {
  [Key in Exclude<keyof FeaturePlan, Unwritten>]-?: z.ZodType<FeaturePlan[Key]>;
} = Object.assign({}, ...FEATURES.map(({ shape }) => shape));

/** Takes the features' options from among an entry's. */
export function prepareFeatures(options: FeaturePlan, parentSecrets?: Secrets): FeaturePlan {
  const written = Object.entries(options)
    .filter(([key, value]) => key in featureShape && value !== undefined);
  return FEATURES.reduce(
    (plan, feature) => ({ ...plan, ...feature.prepare?.(plan) }),
    { ...Object.fromEntries(written), ...parentSecrets && { parentSecrets } } as FeaturePlan,
  );
}

/** Edits that take every secret out of the entry, and leave its public map just as it is. */
export function publicEditsOf(plan: FeaturePlan): OptionEdit[] {
  return FEATURES.flatMap(({ name, publicEdits }) =>
    publicEdits?.(plan) ??
      listedIn(plan, name).flatMap((item, index) => isSecret(item) ? { option: [name, index] } : [])
  );
}

export function withoutSecretPlans(plan: FeaturePlan): FeaturePlan {
  const lists = FEATURES.filter(({ name }) => Array.isArray(plan[name as keyof FeaturePlan]))
    .map(({ name }) => [name, listedIn(plan, name).filter((item) => !isSecret(item))]);
  const { secretDoors: _count, secretKey: _key, parentSecrets: _inherited, ...shown } = plan;
  return { ...shown, ...Object.fromEntries(lists) };
}

/** The first feature that the plan lists anything for. */
export function firstListed(plan: FeaturePlan): string | undefined {
  return FEATURES.find(({ name }) => listedIn(plan, name).length > 0)?.name;
}

function listedIn(plan: FeaturePlan, name: string): unknown[] {
  const value = plan[name as keyof FeaturePlan];
  return Array.isArray(value) ? value : [];
}
