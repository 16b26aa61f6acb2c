// A pace, such as 24 miles a day, which with the map's scale turns costs into real times.
import * as z from "zod";
import { InputError } from "../../core/errors.ts";
import type { Distance } from "../../draw/view.ts";
import { mustBe, text } from "../../formats/values.ts";
import { singularOf } from "../cost.ts";

/** How far a traveller goes in one of `per`, over ground that costs 1. */
export interface Pace extends Distance {
  /** In the singular: "day". */
  per: string;
}

const PACE = /^(\d*\.?\d+) *([^\d\s.,/][^/]{0,23}?)(?: +(?:an?|per|each) +| *\/ *)(\p{L}{1,24})$/iu;
const SHORT_TIMES = new Map([["h", "hour"], ["hr", "hour"], ["d", "day"], ["min", "minute"]]);
const METRES_BY_UNIT: [RegExp, number][] = [
  [/^(mile|mi)$/, 1609.344],
  [/^(kilomet(re|er)|kms?)$/, 1000],
  [/^league$/, 3 * 1609.344],
  [/^furlong$/, 201.168],
  [/^(met(re|er)|m)$/, 1],
  [/^(yard|yds?)$/, 0.9144],
  [/^(foot|ft)$/, 0.3048],
];

export const paceOption = text().transform((typed, context): Pace => {
  const plain = typed.trim().replace(/mph$/i, "miles/h").replace(/kph$/i, "km/h");
  const [, length, unit, time] = PACE.exec(plain) ?? [];
  if (Number(length) >= 0.001 && Number(length) <= 1e9) {
    const per = time.toLowerCase();
    return { length: Number(length), unit, per: SHORT_TIMES.get(per) ?? singularOf(per) };
  }
  const message = mustBe('a speed, such as "24 miles a day" or "5 km an hour"');
  context.issues.push({ code: "custom", message: message.error({ input: typed }), input: typed });
  return z.NEVER;
});

/** The unit of time, in the plural, and how many of it a cost of 1 takes. */
export function timeOf(pace: Pace, scale?: Distance): { unit: string; costScale: number } {
  if (scale === undefined) {
    const problem =
      'a pace needs to know what one cell measures. Add a line such as "scale: 6 miles".';
    throw new InputError(problem, { option: ["pace"] });
  }
  const [from, to] = [scale, pace].map(({ unit }) => singularOf(unit.toLowerCase()));
  const ratio = from === to ? 1 : metresIn(from) / metresIn(to);
  if (Number.isNaN(ratio)) {
    const problem = `the pace is in ${pace.unit} and the scale in ${scale.unit}, which cannot be ` +
      "compared. Use one unit for both.";
    throw new InputError(problem, { option: ["pace"] });
  }
  const unit = pace.per + (/(ch|sh|s|x)$/.test(pace.per) ? "es" : "s");
  return { unit, costScale: scale.length * ratio / pace.length };
}

function metresIn(unit: string): number {
  return METRES_BY_UNIT.find(([spelling]) => spelling.test(unit))?.[1] ?? NaN;
}
