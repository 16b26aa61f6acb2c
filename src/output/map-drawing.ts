import type { Box } from "../grid/box.ts";
import type { Scene } from "../draw/scene.ts";
import type { View } from "../draw/view.ts";
import { draw, kindOf, type WayloomMap } from "../kinds/mod.ts";
import { Drawing } from "./drawing.ts";
import { usualScale, withWallsApart } from "./size.ts";
import type { Lettering } from "./text/lettering.ts";

export function isPuzzle(map: WayloomMap): boolean {
  return kindOf(map).isPuzzle;
}

/** The map as `map.svg` and `map.png` show it. */
export function drawingOf(map: WayloomMap, view: View, lettering: Lettering): Drawing {
  const scene = draw(map, view);
  return Drawing.atScale(scene, scaleOf(map, scene), lettering, kindOf(map).report(map).summary);
}

/** Pixels to a unit, where none are asked for. */
export function scaleOf(map: WayloomMap, scene: Scene): number {
  const scale = usualScale(scene, "art" in map ? map.art?.cell.width : undefined);
  return isPuzzle(map) ? withWallsApart(scene, scale) : scale;
}

/** What a small picture shows. A maze's outer wall and gates lie partly beyond its frame. */
export function essenceOf(map: WayloomMap, scene: Scene): Box {
  return isPuzzle(map) ? scene.bounds : scene.frame;
}
