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

Deno.test("the form claims no pattern size or symmetry for a sample that they are chosen from", () => {
  const fields = fieldsOf(draftOf('sample: "~~~~\\n~..~\\n~~~~"'));
  for (const name of ["n", "symmetry", "sampleWrap"]) {
    assert.equal(fields.find((field) => field.name === name).usual, "automatic", name);
  }
});

Deno.test("the menu of themes has those that suit the kind", () => {
  const themesOf = (kind) =>
    Object.keys(fieldsOf(draftOf(`kind: ${kind}`)).find(({ name }) => name === "theme").choices);
  assert.deepEqual(themesOf("terrain"), ["atlas", "ink", "blueprint", "pixel", "tiles"]);
  assert.ok(themesOf("maze").includes("heat") && !themesOf("maze").includes("tiles"));
});
