import type { BuiltInSample } from "./sample.ts";

export const highlands: BuiltInSample = {
  rows: `
,,,,,,,nnnnn^^^^nnnn,,,,,TTTTTT,
,,TTT,,nnn^^^^^^^^nnn,,,TTTTTTTT
,TTTTTnnn^^^^**^^^^nnnnTTTTTTTTT
TTTTTTTnn^^^****^^^^nnnTTTTTTTT,
TTTTTTnnn^^******^^^^nnnTTTTT,,,
,TTTTnnn^^^^****^^^^^^nnn,,,,,,,
,,TT,nnn^^^^^**^^^nn^^^nn,,,~~,,
,,,,,,nnn^^^^^^^nnnnn^^nn,,~~~~,
,,;;,,,nnnn^^^nnnn,nnnnn,,~~~~~,
,;;;;,,,nnnnnnnn,,,,nnn,,~~~~~,,
,;;;~~~,,,nnn,,,,,,,,,,,~~~~~;;,
,,;~~~~~,,,,,,TTT,,,,,,~~~~;;;;,
,,,~~~~~~~,,TTTTTTT,,,,,~~,;;;,,
,,,,~~~~~~~TTTTTTTTT,,,,,,,,,,,,
,,,,,,~~~~~~TTTTTTTnnn,,,,nnn,,,
,nn,,,,~~~~,,TTTTTnnnnnnnnnnnn,,
nnnn,,,,,,,,,,TT,,nnn^^^^nnnnn,,
nnnnn,,,,,,,,,,,,nnn^^^^^^^nnn,,
`,
  legend: [
    ["~", "loch", "water", "#8fbcc4", null],
    [";", "bog", "marsh", "#aebf9c", 4],
    [",", "moor", "plain", "#c8cc9a", 1],
    ["T", "woods", "forest", "#86a878", 2],
    ["n", "fells", "hills", "#c4b990", 3],
    ["^", "crags", "mountain", "#aea38f", 6],
    ["*", "snow", "snow", "#f1f0e8", null],
  ],
  theme: "atlas",
  places: 6,
  options: { shape: "inland", unit: "hours" },
};
