import { siteOf } from "./sites.ts";

export const HOSTILE = `<b>"Tom" & 'Jo'</b>`;

const quoted = JSON.stringify(HOSTILE);
const page = (frontMatter: string, body = "") => `---\n${frontMatter}\n---\n${body}`;

export const TILESET_FILES = {
  "content/_set/set.yml": "tiles:\n  dot: { picture: art/dot.svg, edges: a }\n",
  "content/_set/art/dot.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>',
};

/** For a folder below `content/`. */
export const TILED_ENTRY = page(
  "seed: 1\nshareFiles: true\nmap: { kind: tiles, tileset: ../_set/set.yml, size: 3 }",
);

/** A small built site with one of everything, and any further files. */
export async function sampleGallery(options = {}, files = {}) {
  const site = await siteOf({
    "content/_data.yml": `site: { title: Atlas, description: ${quoted}, perPage: 3 }`,
    "content/about.md": page("title: About", "All about [the isle](isle.md)."),
    "content/isle.md": page(
      "seed: 7\ntitle: Île verte\ndate: 2026-01-01\nmap: { size: 32x24, theme: pixel }",
      "Hi.",
    ),
    "content/hedge.md": page("seed: 1\ntags: [Puzzles]\nmap: { kind: maze, size: 8 }"),
    "content/noodles.md": page("seed: 1\ntags: [puzzles]\nmap: { kind: spaghetti, size: 16x12 }"),
    ...TILESET_FILES,
    "content/é/dots.md": TILED_ENTRY,
    "content/unready.md": page("seed: 1\ndraft: true\ntags: [unready]"),
    "content/hostile.md": page(`seed: ${quoted}
title: ${quoted}
description: ${quoted}
tags: [${quoted}]
map:
  kind: file
  unit: ${quoted}
  source: |
    ......
    .####.
    .,,,..
  legend: { "#": { name: wall, cost: blocked }, ",": { name: ${quoted}, cost: 5 } }
  places: [{ name: ${quoted}, at: [0, 0] }]
  routes: [{ name: ${quoted}, from: [0, 0], to: [2, 2] }]`),
    ...files,
  });
  await site.build(options);
  return site;
}
