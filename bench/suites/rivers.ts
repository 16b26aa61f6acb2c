// `deno run -A bench/suites/rivers.ts`: what rivers, realms and names add to a map.
import { drawCellMap } from "../../src/cells/draw/mod.ts";
import { FEATURES } from "../../src/cells/features/mod.ts";
import type { Scene } from "../../src/draw/scene.ts";
import { toSvg } from "../../src/draw/svg.ts";
import { labelWriter } from "../../src/output/text/outlines.ts";
import { Typesetter } from "../../src/output/text/typesetter.ts";
import { verdict } from "../race.ts";
import { worldOf } from "../worlds.ts";

const OURS = ["rivers", "realms", "labels"];
const WARM_UPS = 6, MAPS = 10;

let spent = 0;

/** Adds this thread's time in `step` to `spent`, which other programs on the machine do not. */
function timed<Given extends unknown[], Result>(step: (...given: Given) => Result) {
  return (...given: Given): Result => {
    const start = process.threadCpuUsage(), result = step(...given);
    const { user, system } = process.threadCpuUsage(start);
    spent += (user + system) / 1000;
    return result;
  };
}

for (const feature of FEATURES.filter(({ name }) => OURS.includes(name))) {
  feature.generate = timed(feature.generate);
  feature.draw = timed(feature.draw!);
  feature.covers &&= timed(feature.covers);
}

/** Of the SVG that is published, whose letters are outlines. */
function kilobytesOf(scene: Scene): number {
  const others = scene.layers.filter(({ name }) => name !== "rivers" && name !== "realms")
    .map((layer) => ({ ...layer, shapes: layer.shapes.filter((shape) => !("arc" in shape)) }));
  const [whole, rest] = [scene.layers, others].map((layers) =>
    toSvg({ ...scene, layers }, { writeLabel: labelWriter(new Typesetter([], new Set())) }).length
  );
  return (whole - rest) / 1000;
}

for (const [size, most] of [["64x48", 40], ["320x200", 250]] as const) {
  const maps = Array.from({ length: WARM_UPS + MAPS }, (_, index) => {
    if (index === WARM_UPS) spent = 0;
    const map = worldOf(801 + index, `size: ${size}`);
    drawCellMap(map);
    return map;
  }).slice(WARM_UPS);
  verdict(`${size}, ms to generate and draw`, spent / MAPS, { atMost: most });
  const scenes = maps.map((map) => drawCellMap(map));
  const kilobytes = scenes.reduce((sum, scene) => sum + kilobytesOf(scene), 0) / MAPS;
  verdict(`${size}, kB of SVG`, kilobytes, { atMost: 90 });
  const shapes = scenes.flatMap(({ layers }) => layers).flatMap(({ shapes }) => shapes);
  const drawn = shapes.filter((shape) => "arc" in shape).length;
  const listed = maps.flatMap(({ labels = [] }) => labels).length;
  console.log(`${size}: ${(100 - 100 * drawn / listed).toFixed(1)}% of names find no room`);
  const names = maps.flatMap(({ labels = [], places }) => [
    ...labels.map(({ text }) => text),
    ...places.map(({ name }) => name),
  ]);
  const once = names.filter((name) => names.indexOf(name) === names.lastIndexOf(name));
  verdict(`${size}, % of names on one map alone`, 100 * once.length / names.length, {
    atLeast: 85,
  });
}
