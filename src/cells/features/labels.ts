// Labels: the names of seas, ranges, woods, rivers and realms, and whatever else an author writes.
import * as z from "zod";
import { blame, InputError } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { LIMITS } from "../../core/limits.ts";
import { roundTo } from "../../core/math.ts";
import { suggest } from "../../core/suggest.ts";
import { countOf } from "../../core/words.ts";
import {
  choice,
  flag,
  isMapping,
  list,
  mustBe,
  options,
  point,
  text,
} from "../../formats/values.ts";
import {
  cellUnder,
  contains,
  formatPoint,
  middleOf,
  type Point,
  type Size,
} from "../../grid/grid.ts";
import { smoothed, spaceEvenly } from "../../grid/polyline.ts";
import { isWater } from "../lookup.ts";
import type { NameMaker } from "../names/mod.ts";
import { titleOf } from "../names/titles.ts";
import { cellRange, sameName } from "../terrains.ts";
import { LABEL_KINDS, type LabelKind, type MapLabel, setLabels } from "../world/label-layout.ts";
import { LandmarkFinder, type Spine } from "../world/landmarks.ts";
import { grainOf } from "../world/mesh.ts";
import { landWithin } from "../world/outlines.ts";
import type { Feature, MapWith, OptionsOf, Table } from "./feature.ts";
import { realmColor, type RealmFields } from "./realms.ts";
import { riverColors, type RiverFields } from "./rivers.ts";
import { liesOnMap, savedPoint, savedPosition, secretOption } from "./schemas.ts";

export interface LabelFields {
  labels: MapLabel[];
}

/** A river or a realm that is renamed here has its new name in its own list too. */
type Named = LabelFields & RiverFields & RealmFields;
type LabelMap = MapWith<Named>;
type LabelPlan = z.output<typeof labelOption>;

const labelOption = options({
  text: text().refine((words) => words.trim() !== "", "cannot be empty.").optional()
    .describe("What the label says."),
  at: point().optional().describe("The cell that it is written at."),
  was: text().optional().describe("The name to replace, move or remove, as the map gives it."),
  remove: flag().optional().describe("Take away the name that `was` gives."),
  kind: choice(LABEL_KINDS).optional().describe(
    "The style of its lettering. Without it, the style suits the terrain in its cell.",
  ),
  secret: secretOption,
}).refine(({ was, text, at }) => was !== undefined || (text !== undefined && at !== undefined), {
  error: "needs `text` and `at` to add a label, or `was` to change one.",
}).refine(({ was, text, at, kind, remove }) => !remove || (was && !text && !at && !kind), {
  path: ["remove"],
  error: "goes with `was`, and with nothing else.",
}).refine(({ was, text, at, kind, remove }) => !was || text || at || kind || remove, {
  path: ["was"],
  error: "needs a new `text`, a cell to move `at`, or `remove: true`.",
}).refine(({ was, secret }) => !(was && secret), {
  path: ["secret"],
  error: "cannot go with `was`, since anyone can work out a name that the map made.",
});

function toLabel(value: unknown): unknown {
  if (isMapping(value)) return value;
  if (/^(auto|true|yes|on)$/i.test(String(value).trim())) return "auto";
  return /^(none|false|no|off)$/i.test(String(value).trim()) ? "none" : value;
}

const A_LABEL = mustBe("auto, none, or a label such as { text: Sea of Storms, at: [20, 5] }");

const shape = {
  labels: list(
    z.preprocess(toLabel, z.union([z.enum(["auto", "none"], A_LABEL), labelOption], A_LABEL)),
  )
    .optional().describe(
      "`auto` names the seas, ranges, woods, rivers and realms, and is the default for " +
        "`islands` and `highlands`. `none` names nothing. A list can add, change or remove " +
        "names.",
    ),
};

export const labels: Feature<OptionsOf<typeof shape>, LabelFields, Named> = {
  shape,
  saved: {
    labels: z.array(z.object({
      text: z.string(),
      kind: z.enum(LABEL_KINDS),
      at: savedPoint,
      line: z.array(savedPosition).min(1),
      spread: z.number().min(0).max(LIMITS.side),
      written: z.boolean().optional(),
      secret: z.boolean().optional(),
    })).max(LIMITS.labels).optional(),
  },
  fits: (map) => ({
    labels: (map.labels ?? []).every(({ at, line }) => contains(map, at) && liesOnMap(map, line)),
  }),
  canonical: ({ labels }) => ({
    labels: labels.length > 0 ? labels.map(({ text, kind, at }) => [text, kind, at]) : undefined,
  }),
  // With `labels` gone altogether, a kind would make its usual ones.
  publicEdits: ({ labels = [] }) =>
    labels.length > 0 && labels.every((plan) => isMapping(plan) && plan.secret)
      ? [{ option: ["labels"], value: "none" }]
      : undefined,
  generate(map, { labels: plans = [] }, { names, withSecrets }): Named {
    const isAuto = plans.some((plan) => plan === "auto" || (plan !== "none" && plan.was));
    const hasNames = map.labels.some(({ written }) => !written);
    const made = isAuto && !hasNames ? madeLabels(map, names) : [];
    let named: Named = {
      rivers: map.rivers,
      realms: map.realms,
      labels: [...made, ...withSecrets.labels],
    };
    const originals = named.labels;
    plans.forEach((plan, index) => {
      if (typeof plan === "string") return;
      named = blame({ option: ["labels", index] }, () => applied(map, named, originals, plan));
    });
    if (named.labels.length <= LIMITS.labels) return named;
    throw new InputError(`a map can have at most ${countOf(LIMITS.labels, "label")}.`, {
      option: ["labels"],
    });
  },
  draw(map, { canvas, labeller, lines }) {
    if (!canvas.theme.labels || map.labels.length === 0) return { layers: {} };
    setLabels(map.labels, canvas, labeller, {
      lines: lines(),
      riverColor: riverColors(canvas).bank,
      realms: map.realms.map((realm, index) => ({
        ...realm,
        color: realmColor(canvas, realm.tint ?? index),
      })),
    });
    return { layers: {} };
  },
  report: ({ labels }) => ({ shows: countOf(labels.length, "name"), tables: [tableOf(labels)] }),
};

/** A name depends on the square, this many grains wide, that its middle lies in. */
const NAMING_SQUARE = 8;

function madeLabels(map: LabelMap, names: NameMaker): MapLabel[] {
  const finder = new LandmarkFinder(map), grain = grainOf(map);
  const taken = [...map.rivers, ...map.realms].flatMap(({ name }) => name ?? []);
  const ofGround = finder.landmarks().map((landmark) => {
    const label = labelOn(map, "", landmark.kind, landmark);
    const square = label.at.map((value) => Math.floor(value / grain / NAMING_SQUARE));
    const text = titleOf(landmark.kind, `${square}`, names, taken);
    taken.push(text);
    return { ...label, text };
  });
  return [...realmLabels(map, finder), ...ofGround, ...riverLabels(map)];
}

export function realmLabels(map: MapWith<RealmFields>, finder: LandmarkFinder): MapLabel[] {
  return map.realms.map(({ name, at, outline }) =>
    labelOn(map, name, "realm", finder.spineOfCells(landWithin(map, outline)) ?? spotAt(at))
  );
}

export function riverLabels(map: MapWith<RiverFields>): MapLabel[] {
  const grain = grainOf(map);
  return map.rivers.filter(({ name }) => name).map(({ name, points, widths }) => {
    const line = spaceEvenly(smoothed(spaceEvenly(points, grain), 4), 1.5 * grain);
    return labelOn(map, `River ${name}`, "river", { line, spread: widths.at(-1)! / 2 });
  });
}

function spotAt(cell: Point): Spine {
  return { line: [middleOf(cell)], spread: 0 };
}

export function labelOn(map: Size, text: string, kind: LabelKind, spine: Spine): MapLabel {
  const line = spine.line.map(([x, y]): Point => [roundTo(x, 10), roundTo(y, 10)]);
  const [x, y] = cellUnder(line[line.length >> 1]);
  const at: Point = [Math.min(map.width - 1, x), Math.min(map.height - 1, y)];
  return { text, kind, at, line, spread: roundTo(spine.spread, 10) };
}

/** The names after one of the author's items. `was` means one of the `originals`. */
function applied(map: LabelMap, named: Named, originals: MapLabel[], plan: LabelPlan): Named {
  const { at, was, secret } = plan;
  if (at && !contains(map, at)) {
    throw new InputError(`${formatPoint(at)} is off the map: cells run ${cellRange(map)}.`);
  }
  if (was === undefined) {
    const kind = plan.kind ?? (isWater(map, at!) ? "gulf" : "note");
    const label = labelOn(map, plan.text!, kind, spotAt(at!));
    return {
      ...named,
      labels: [...named.labels, { ...label, written: true, ...secret && { secret } }],
    };
  }
  const old = labelCalled(was, originals);
  if (!named.labels.includes(old)) {
    throw new InputError(`"${old.text}" is changed twice. Keep one of the two items.`);
  }
  const { text = old.text, kind = old.kind, remove } = plan;
  const label = { ...labelOn(map, text, kind, at ? spotAt(at) : old), written: true };
  const isOld = (name: string | undefined, of: LabelKind): boolean =>
    old.kind === of && (name === old.text || `River ${name}` === old.text);
  return {
    labels: named.labels.flatMap((other) => other !== old ? [other] : remove ? [] : [label]),
    rivers: named.rivers.map((river) => {
      if (!isOld(river.name, "river")) return river;
      const { name: _, ...course } = river;
      return remove ? course : { name: text.replace(/^River /, ""), ...course };
    }),
    realms: named.realms.map((realm) =>
      isOld(realm.name, "realm") ? { ...realm, name: text } : realm
    ),
  };
}

/** "Isk" finds "River Isk", and "Pale Sea" finds "The Pale Sea". */
function labelCalled(name: string, labels: MapLabel[]): MapLabel {
  const bare = (words: string): string =>
    words.trim().replace(/^(the|river) /i, "").replaceAll("'", "’");
  const shown = labels.filter(({ secret }) => !secret);
  const found = shown.find(({ text }) => sameName(text, name)) ??
    shown.find(({ text }) => sameName(bare(text), bare(name)));
  if (found) return found;
  const hint = shown.length > 0 ? suggest(name, shown.map(({ text }) => text)) : "It has no names.";
  throw new InputError(`nothing on this map is called "${name}". ${hint}`);
}

/** Rivers and realms have tables of their own. */
function tableOf(labels: MapLabel[]): Table {
  const others = labels.filter(({ kind }) => kind !== "river" && kind !== "realm");
  const rows = [...groupBy(others, ({ kind }) => kind).values()].flat()
    .map(({ text, kind, at }) => [text, kind, formatPoint(at)]);
  return { title: "Names", columns: ["Name", "Kind", "Cell"], rows };
}
