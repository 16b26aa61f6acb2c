// The npm package `wavefunctioncollapse`, with tiles of one pixel so that it draws next to nothing.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseXml, XmlElement } from "@rgrove/parse-xml";
import wfc from "wavefunctioncollapse";
import { Random } from "../../src/core/random.ts";
import { corpus } from "../../tests/support/absent.ts";
import type { Case, SampleCase, TileCase } from "../../tests/support/wfc-corpus.ts";
import { type Attempt, type Peer, POSES } from "./peer.ts";

export const npmPeer = {
  attempt(task: Case, seed: number): Attempt {
    const random = new Random(String(seed), "peer");
    const build = "sample" in task ? overlapping(task) : tiled(task);
    const start = performance.now();
    const model = build();
    const isFinished = model.generate(() => random.fraction());
    const milliseconds = performance.now() - start;
    if (!isFinished) return { milliseconds };
    if ("rules" in task) return { milliseconds, cells: model.observed };
    return { milliseconds, cells: [...model.graphics()].filter((_, at) => at % 4 === 0) };
  },
} satisfies Peer;

function overlapping({ sample, learning, size, wrap }: SampleCase): () => typeof wfc {
  const { n, symmetry, sampleWrap, ground } = learning;
  const rgba = Uint8Array.from(sample.cells.flatMap((item) => [item, 0, 0, 255]));
  const rules = [sampleWrap, wrap, POSES[symmetry], ground ? -1 : 0];
  return () => new wfc.OverlappingModel(rgba, sample.width, sample.height, n, size, size, ...rules);
}

function tiled({ name, subset, size, wrap }: TileCase): () => typeof wfc {
  const { root } = parseXml(readFileSync(join(corpus, `wfc/tilesets/${name}.xml`), "utf8"));
  const section = (title: string): XmlElement[] =>
    elementsOf(root!).filter((element) => element.name === title).flatMap(elementsOf);
  const data = {
    tilesize: 1,
    tiles: section("tiles").map(({ attributes }) => ({
      ...attributes,
      weight: Number(attributes.weight ?? 1),
      bitmap: [0, 0, 0, 255],
    })),
    neighbors: section("neighbors").map(({ attributes }) => attributes),
    subsets: Object.fromEntries(
      section("subsets").map((element) => [
        element.attributes.name,
        elementsOf(element).map(({ attributes }) => attributes.name),
      ]),
    ),
  };
  return () => new wfc.SimpleTiledModel(data, subset, size, size, wrap);
}

function elementsOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}
