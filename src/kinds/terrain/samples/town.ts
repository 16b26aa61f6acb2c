import type { BuiltInSample } from "./sample.ts";

export const town: BuiltInSample = {
  rows: `
BBBB=,,,,,,,,,,,=%%%%%%%%%=,,,,,,,,,,,,=
BBBB=,,,TTT,,,,,=%%%%%%%%%=,,,,,,,TT,,,=
BBBB=,,TTTTT,,,,=%%%%%%%%%=BB,,,,TTTT,,=
=====,,TTTT,,,,,=%%%%%%%%%=BB,,,,TTTT,,=
BBBB=,,,TT,,,,,,=%%%%%%%%%=,,,,,,,TT,,,=
BBBB=,,,,,,,BBB,=%%%%%%%%%=,,,BBB,,,,,,=
BBBB=,,,,,,,BBB,=%%%%%%%%%=,,,BBB,,,,,,=
========================================
BBBBBBB=BBBB=BBBBBBBBB=BBBBB=,,,,,,,,,,=
BBBBBBB=BBBB=BBBBBBBBB=BBBBB=,,,,,,,,,,=
BBBBBBB=BBBB=BB,,,,,BB=BBBBB=,,,,,,,,,,=
BBBBBBB=BBBB=BB,,,,,BB=BBBBB=,,,,,,,,,,=
========BBBB=BB,,,,,BB=======,,,,,,,,,,=
BBBBBBB=BBBB=BBBBBBBBB=BBBBB=,,,,,,,,,,=
BBBBBBB=BBBB=BBBBBBBBB=BBBBB=,,,,,,,,,,=
BBBBBBB================BBBBB=,,,,,,,,,,=
BBBBBBB=BBBBBB=:::::::=BBBBB============
========BBBBBB=:::::::=BBBBB=%%%%%%%%%%=
BBBBBBB=BBBBBB=:::::::=BBBBB=%%%%%%%%%%=
BBBBBBB=BBBBBB=:::::::=BBBBB=%%%%%%%%%%=
========================================
`,
  legend: [
    [",", "garden", "plain", "#cdd39a", 2],
    ["=", "street", "road", "#e6d5ac", 1],
    [":", "market", "floor", "#ddcfae", 1],
    ["B", "house", "building", "#b9694c", null],
    ["T", "orchard", "forest", "#8fae74", 3],
    ["%", "field", "field", "#dccf8e", 3],
  ],
  theme: "atlas",
  options: { n: 3, symmetry: "all", sampleWrap: true, shape: "island" },
};
