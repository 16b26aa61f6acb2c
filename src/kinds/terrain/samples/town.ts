import type { BuiltInSample } from "./sample.ts";

export const town: BuiltInSample = {
  rows: `
,,,,,,,,,=,,,,,,,,,,,,=,,,,,,,,,,,
,,,,,,,,,=,,,TTT,,,,,,=,,,%%%%%%,,
,,BBB,BBB=,,TTTTT,,BBB=,,,%%%%%%,,
,,BBB,BBB=,,,TTT,,,BBB=,,,%%%%%%,,
,,,,,,BBB=,,,,,,,,,,,,=,,,%%%%%%,,
,,,,,,,,,=BBB,BBBB,BBB=BB,,,,,,,,,
,BBBB,BBB=BBB,BBBB,BBB=BB,BBB,,,,,
,BBBB,BBB=BBB,BBBB,BBB=BB,BBB,,,,,
==================================
,BBB,BBBB=BBB,BB=BBBB,BBB,BBBB=BB,
,BBB,BBBB=BBB,BB=BBBB,BBB,BBBB=BB,
,BBB,,,,,=,,,,BB=,,,,,BBB,,,,,=,,,
,,,,,,BBB=BB,,,,=BBB,,,,,,,,BB=,,,
,,TT,,BBB=BB,,BB=BBB,,,TT,,,BB=,,,
,TTTT,,,,=BB,,BB=BBB,,TTTT,,BB=,,,
,TTTT,,BB=,,,,,,=,,,,,TTTT,,,,=,,,
,,TT,,,BB=BBB,BB=BB,,,,TT,,,,,=,,,
,,,,,,,BB=BBB,BB=BB,,,,,,,BBBB=,,,
,,,,,,,,,========BB,,,,,,,BBBB=,,,
,,,,,,,,,=BBBB,,===============,,,
,,,,,,,,,=BBBB,,,BBB,,=BBB,,,,,,,,
,,,,,,,,,=,,,,,,,BBB,,=BBB,,,,,,,,
`,
  legend: [
    [",", "garden", "plain", "#cdd39a", 2],
    ["=", "street", "road", "#e6d5ac", 1],
    ["B", "house", "building", "#b9694c", null],
    ["T", "orchard", "forest", "#8fae74", 3],
    ["%", "field", "field", "#dccf8e", 3],
  ],
  theme: "atlas",
  options: { n: 3, symmetry: "all", sampleWrap: true },
};
