// Draws an endless map for its page, a part at a time.
import { type CellMap, withEveryList } from "../../cells/cell-map.ts";
import { drawCellMap } from "../../cells/draw/mod.ts";
import { drawPart, partSizeFor } from "../../cells/draw/part.ts";
import { mapAlone } from "../../draw/scene.ts";
import { toSvg } from "../../draw/svg.ts";
import type { Theme } from "../../draw/theme.ts";
import { themeOf } from "../../draw/view.ts";
import { type Entry, generateEntry } from "../../entry/entry.ts";
import type { Box } from "../../grid/box.ts";
import type { Endless } from "../../kinds/kind.ts";
import { endless } from "../../kinds/mod.ts";
import { withModules } from "./on-demand.ts";

/** An SVG, and the cells that it covers. */
export interface PlacedSvg {
  svg: string;
  box: Box;
}

export class EndlessPictures {
  readonly #endless: Endless;
  /** The part of the map that the page's files hold. */
  readonly #home: CellMap;
  readonly #theme: Theme;

  constructor(readonly entry: Entry) {
    this.#endless = endless(entry.recipe);
    this.#home = generateEntry(entry) as CellMap;
    this.#theme = themeOf(entry.view, this.#home.usualTheme);
  }

  /** The side of a part, and whatever the entry lays over its own area, such as places. */
  home(): Promise<{ side: number; features: PlacedSvg }> {
    return withModules(() => this.#drawHome());
  }

  part(x: number, y: number): Promise<{ ground: PlacedSvg; marks: PlacedSvg }> {
    return withModules(() => this.#drawPart(x, y));
  }

  #drawHome(): { side: number; features: PlacedSvg } {
    const { width, height, legend, cells, art, usualTheme } = this.#home, { view } = this.entry;
    const bare = withEveryList({ width, height, legend, cells, art, usualTheme } as CellMap);
    const ground = drawCellMap(bare, view).layers.map(({ name }) => name);
    const { frame, layers } = mapAlone(drawCellMap(this.#home, view));
    const features = layers.filter(({ name }) => !ground.includes(name));
    const svg = toSvg({ bounds: frame, frame, layers: features });
    return { side: partSizeFor(this.#theme).side, features: { svg, box: frame } };
  }

  #drawPart(x: number, y: number): { ground: PlacedSvg; marks: PlacedSvg } {
    const { ground, marks } = drawPart(this.#endless, [x, y], this.#theme);
    const { bounds, frame } = ground;
    const box = { ...bounds, x: x + bounds.x - frame.x, y: y + bounds.y - frame.y };
    return { ground: { svg: toSvg(ground), box }, marks: { svg: toSvg(marks), box } };
  }
}
