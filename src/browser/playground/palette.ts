import type { Terrain } from "../../art/ground.ts";
import { create } from "../dom.ts";

/** A radio button for each terrain, in its colour. */
export function paletteOf(
  group: string,
  terrains: readonly Pick<Terrain, "name" | "color">[],
  chosen: number,
  onChoice: (index: number) => void,
): HTMLElement[] {
  return terrains.map(({ name, color }, index) => {
    const swatch = create("input", { type: "radio", name: group, checked: index === chosen });
    swatch.style.background = color;
    swatch.addEventListener("change", () => onChoice(index));
    return create("label", {}, swatch, name);
  });
}
