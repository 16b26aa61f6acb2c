// The map that every entry of the benchmark asks for, each with its own seed.

export const [WIDTH, HEIGHT, N] = [64, 48, 3];
export const [FROM, TO] = [[0, 24], [63, 24]];

export const SAMPLE = [
  "~~~~~~~~~~~~",
  "~~~~....~~~~",
  "~~~..,,..~~~",
  "~~..,,,,..~~",
  "~~.,,,,,,.~~",
  "~~.,,,,,,.~~",
  "~~..,,,,..~~",
  "~~~..,,,.~~~",
  "~~~~.....~~~",
  "~~~~~~~~~~~~",
  "~~~~~~~~~~~~",
];

export const LEGEND = [
  { symbol: "~", name: "sea", color: "#3b6ea5", cost: 9 },
  { symbol: ".", name: "sand", color: "#e3cf9a", cost: 1 },
  { symbol: ",", name: "woods", color: "#4d7f45", cost: 3 },
];

export function entryText(seed: number, title = `Island ${seed}`, body = "An island."): string {
  const legend = LEGEND.map(({ symbol, ...terrain }) => `"${symbol}": ${JSON.stringify(terrain)}`);
  return `---
title: ${title}
seed: ${seed}
tags: [islands, chart ${seed % 10}]
map:
  size: ${WIDTH}x${HEIGHT}
  n: ${N}
  symmetry: all
  theme: pixel
  sample: |
    ${SAMPLE.join("\n    ")}
  legend:
    ${legend.join("\n    ")}
  routes:
    - { name: Crossing, from: [${FROM}], to: [${TO}] }
---
${body}
`;
}
