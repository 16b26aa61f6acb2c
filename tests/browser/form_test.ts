import assert from "node:assert/strict";
import { ENGINES } from "../../src/browser/worker/api.ts";

const draftOf = (map) => ({ text: `---\nseed: 1\nmap: { ${map} }\n---\n` });
const fieldsOf = (draft) => ENGINES.form(draft).value.fields;
const svgOf = (draft) => ENGINES.preview(ENGINES.read(draft).value.entry, draft.text).value.svg;
const withOption = (draft, name, value) => (
  { text: ENGINES.edit(draft, { type: "option", name, value }).value }
);

Deno.test("what the form shows for an option left out is what the map was made with", () => {
  const starts = ["", "sample: dungeon", "sample: town", "kind: maze", "kind: spaghetti"];
  for (const draft of starts.map((start) => draftOf(`size: 16${start && ", "}${start}`))) {
    const stated = fieldsOf(draft)
      .filter(({ name }) => name !== "kind" && name !== "sample")
      .filter(({ value, usual }) => value === "" && !/^(none|automatic)$/.test(usual))
      .reduce((draft, { name, usual }) => withOption(draft, name, usual), draft);
    assert.notEqual(stated.text, draft.text);
    assert.equal(svgOf(stated), svgOf(draft), stated.text);
  }
});

Deno.test("each item of a menu reads back as itself", () => {
  for (const draft of ["kind: terrain", "kind: maze"].map(draftOf)) {
    for (const { name, choices = {} } of fieldsOf(draft)) {
      for (const [word, value] of Object.entries(choices).slice(-2)) {
        const field = fieldsOf(withOption(draft, name, value)).find((it) => it.name === name);
        assert.equal(field.value, word, name);
      }
    }
  }
});

Deno.test("the group that starts open is short for every kind", () => {
  for (const kind of ["terrain", "tiles", "maze", "spaghetti"]) {
    const open = fieldsOf(draftOf(`kind: ${kind}`)).filter(({ group }) => group === "Map");
    assert.ok(open.length <= 8, `${kind}: ${open.map(({ name }) => name)}`);
  }
});
