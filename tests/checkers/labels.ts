// What makes a map's names right, judged from the letters as the fonts really set them.
import assert from "node:assert/strict";
import { flatten } from "../../src/art/flatten.ts";
import { spaceEvenly } from "../../src/grid/polyline.ts";
import { settingOf, settingOnArc, Typesetter } from "../../src/output/text/typesetter.ts";
import { lookAt } from "./rivers.ts";

const typesetter = new Typesetter([], new Set());

/** A disc within each letter of a label. */
function lettersOf(label) {
  const line = typesetter.setLabel(label);
  const { size, start, places } = label.arc
    ? settingOnArc(label, label.arc, line)
    : settingOf(label, line);
  return line.runs.flatMap(({ typeface, glyphs }, run) =>
    glyphs.map(({ glyph, x }, index) => {
      const { at, heading: [dx, dy] } = places?.[run][index] ??
        { at: [start + x * size, label.y], heading: [1, 0] };
      const ahead = glyph.advanceWidth / typeface.font.unitsPerEm * size / 2, up = 0.3 * size;
      assert.ok(dx > -0.6, `"${label.text}" is upside down`);
      return { x: at[0] + ahead * dx + up * dy, y: at[1] + ahead * dy - up * dx, radius: up };
    })
  );
}

/** Points close together along every river, road, sea lane and border, as they are drawn. */
function linesOf({ layers }) {
  return layers.filter(({ name }) => ["rivers", "roads", "lanes", "realms"].includes(name))
    .flatMap(({ shapes }) => shapes).filter(({ opacity }) => opacity === undefined)
    .flatMap(({ d }) => flatten(d, 0.1)).filter(({ points }) => points.length > 1)
    .flatMap(({ points }) => spaceEvenly(points, 0.3));
}

const AT_SEA = ["sea", "gulf", "strait"], ASHORE = ["range", "wood", "waste", "marsh", "river"];

const WORD_BY_ABBREVIATION = { "R.": "River", "L.": "Lake", "G.": "Gulf", Mts: "Mountains" };
const spelledOut = (text) => text.split(" ").map((it) => WORD_BY_ABBREVIATION[it] ?? it).join(" ");

/** The names of places that lie across a line. A place is always named, so a few may. */
export function placeNamesOnLines(map, scene) {
  const lines = linesOf(scene), { shapes } = scene.layers.find(({ name }) => name === "labels");
  return shapes.filter((label) =>
    map.places.some(({ name }) => name === label.text) &&
    lettersOf(label).some((letter) => liesOn(lines, letter))
  );
}

function liesOn(lines, { x, y, radius }) {
  return lines.some((at) =>
    Math.abs(at[0] - x) < radius && Math.hypot(at[0] - x, at[1] - y) < radius
  );
}

/** Returns the curved labels that were drawn. */
export function checkLabels(map, scene) {
  const drawn = scene.layers.find(({ name }) => name === "labels").shapes
    .map((label) => ({ label, letters: lettersOf(label) }));
  const curved = drawn.filter(({ label }) => label.arc), lines = linesOf(scene);
  for (const { label, letters } of curved) {
    const who = `seed ${map.seed}: "${label.text}"`;
    const { kind, written } = map.labels.find(({ text }) => text === label.text) ??
      map.labels.find(({ text }) => text.replace(/^The /, "") === spelledOut(label.text));
    const others = drawn.flatMap((other) => other.label === label ? [] : other.letters)
      .concat(map.places.map(({ at }) => ({ x: at[0] + 0.5, y: at[1] + 0.5, radius: 0.5 })));
    for (const { x, y, radius } of letters) {
      assert.ok(Math.min(x, y, map.width - x, map.height - y) > radius, `${who} leaves the map`);
      const isWet = lookAt(map, [x, y]) === "water";
      assert.ok(!(isWet ? ASHORE : AT_SEA).includes(kind), `${who} crosses the shore`);
      const touches = (other) => Math.hypot(other.x - x, other.y - y) < radius + other.radius;
      assert.ok(!others.some(touches), `${who} touches something at ${x}, ${y}`);
      // These are drawn even where they have no clear room.
      if (written || kind === "realm") continue;
      assert.ok(!liesOn(lines, { x, y, radius }), `${who} crosses a line at ${x}, ${y}`);
    }
  }
  const texts = map.labels.map(({ text }) => text);
  assert.equal(new Set(texts).size, texts.length, `seed ${map.seed} has a name twice`);
  return curved.map(({ label }) => label);
}
