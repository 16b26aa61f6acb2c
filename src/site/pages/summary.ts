import { MAZE_THEME } from "../../draw/maze-style.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { kindOf, type WayloomMap } from "../../kinds/mod.ts";
import type { MapSummary } from "./data.ts";

export function summarize(map: WayloomMap, view: View): MapSummary {
  const { kind, seed, width, height } = map;
  const { report, isPuzzle } = kindOf(map);
  const mazeStyle = isPuzzle ? themeOf(view, MAZE_THEME).maze : undefined;
  return { kind, seed, width, height, mazeStyle, ...report(map) };
}
