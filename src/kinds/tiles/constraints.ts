import { cellAt, type Size } from "../../grid/grid.ts";
import type { Constraint } from "../../engines/wfc/mod.ts";
import type { Edges } from "../../formats/tileset/tileset.ts";
import { constraintsOf } from "../../cells/steering/mod.ts";
import type { BuiltInTileset } from "./built-in/mod.ts";
import { connectPastWalls } from "./connect.ts";
import type { TilesRecipe } from "./mod.ts";

/** The author's steering, and what the tileset itself asks for. */
export function tileConstraints(tileset: BuiltInTileset, recipe: TilesRecipe): Constraint[] {
  const { legend, landscape, rim } = tileset;
  const { width, height, seed, wrap, steering } = recipe;
  const usual = landscape ? { ...steering, landform: undefined } : steering;
  const hasWalls = legend.some(({ walls }) => walls !== undefined);
  return [
    ...landscape ? [landscape(recipe, seed, steering.landform)] : [],
    ...rim && !wrap ? [rimOf(rim)] : [],
    ...constraintsOf(usual, { width, height, wrap, legend }, seed),
    ...hasWalls && steering.connection ? [connectPastWalls(steering.connection, legend)] : [],
  ];
}

function rimOf(itemsBySide: Edges<number[]>): Constraint {
  return (size) => ({
    demands: cellsBySide(size).map((cells, side) => ({
      cells,
      items: itemsBySide[side],
      label: "the tileset's rim",
      option: ["tileset"],
    })),
  });
}

function cellsBySide(size: Size): Edges<number[]> {
  const row = (y: number): number[] =>
    Array.from({ length: size.width }, (_, x) => cellAt(size, [x, y]));
  const column = (x: number): number[] =>
    Array.from({ length: size.height }, (_, y) => cellAt(size, [x, y]));
  return [row(0), column(size.width - 1), row(size.height - 1), column(0)];
}
