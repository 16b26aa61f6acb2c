// Which of its parent's secrets a map has, and which of them it may publish.
import type { CellMap, FeaturePlan, Secrets } from "../cell-map.ts";
import { sameName } from "../terrains.ts";

/** The parent's secrets, less any place that the child's plan has one of its own for. */
export function inheritable({ places, labels }: Secrets, plan: FeaturePlan): Secrets {
  const isWritten = (name: string): boolean =>
    (plan.places ?? []).some((own) => own.name !== undefined && sameName(own.name, name));
  return {
    places: places.filter(({ name }) => !isWritten(name)),
    labels: plan.labels?.includes("none") ? [] : labels,
  };
}

/** The game master's map with only its own secrets, which are all that its entry can publish. */
export function withoutInherited<Map extends CellMap>(map: Map, inherited: Secrets): Map {
  const names = inherited.places.map(({ name }) => name);
  const texts = inherited.labels.map(({ text }) => text);
  const places = map.places.filter(({ name, secret }) => !secret || !names.includes(name));
  const labels = map.labels?.filter(({ text, secret }) => !secret || !texts.includes(text));
  return { ...map, places, labels: labels?.length ? labels : undefined };
}
