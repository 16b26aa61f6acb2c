import type { Ground } from "../../core/cell-map.ts";
import { MAZE_THEME } from "../../draw/maze/style.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { kindOf, type WayloomMap } from "../../kinds/mod.ts";
import type { Card, MapPageData, MapSummary } from "./data.ts";

const LONGEST_LEGEND = 32;

export function summarize(map: WayloomMap, view: View): MapSummary {
  const { kind, seed, width, height } = map;
  const { report, isPuzzle } = kindOf(map);
  const { legend = [], art } = map as Partial<Ground>;
  // Tiles are shown as themselves, among the exhibits.
  const hasKey = art === undefined && legend.length <= LONGEST_LEGEND;
  const mazeStyle = isPuzzle ? themeOf(view, MAZE_THEME).maze : undefined;
  return { kind, seed, width, height, mazeStyle, legend: hasKey ? legend : [], ...report(map) };
}

export function cardOf(page: Omit<MapPageData, "content">): Card {
  const { url, title, description, tags, date, summary: { kind }, pictures: { thumbnail } } = page;
  return { url, title, description, tags, date, kind, thumbnail };
}
