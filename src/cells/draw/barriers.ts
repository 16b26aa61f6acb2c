// Walls and doors along the cells' own sides, for what a picture shows as tiles or squares.
import type { Path } from "../../art/path.ts";
import type { Theme } from "../../draw/theme.ts";
import { ahead, opposite } from "../../grid/directions.ts";
import { padded, traceRings } from "../../grid/rings.ts";
import type { CellMap } from "../cell-map.ts";
import { blocksSight, doors } from "./buildings.ts";
import { MapCanvas } from "./canvas.ts";
import { addCellSides, addLoop, squareOutline } from "./curves.ts";

/** The barriers of a map, but for those that its picture has already `drawn` as lines. */
export function undrawnBarriers(ground: CellMap, theme: Theme, drawn: readonly Path[]): Path[] {
  const isDrawn = (barrier: Path["barrier"]): boolean => drawn.some((it) => it.barrier === barrier);
  const canvas = new MapCanvas(ground, theme), hasDrawnWalls = isDrawn("wall");
  const isWall = ground.legend.map((it) => blocksSight(it) && !(hasDrawnWalls && it.look));
  const outlines = canvas.path();
  for (const ring of traceRings(padded(ground, (cell) => +isWall[ground.cells[cell]]), 1, 1)) {
    addLoop(outlines, squareOutline(ring, -1));
  }
  return [
    ...outlines.painted({ barrier: "wall" }),
    ...closedSides(canvas),
    ...isDrawn("door") ? [] : canvas.itemsThatLook("door").flatMap((item) => doors(canvas, item)),
  ];
}

/** The sides of tiles that no step may cross, where they are not the edge of a solid or of water. */
function closedSides(canvas: MapCanvas): Path[] {
  const { legend } = canvas.map;
  if (!legend.some(({ walls }) => walls)) return [];
  const isOpen = legend.map((it) =>
    !blocksSight(it) && it.look !== "water" && it.look !== "bridge"
  );
  const hasWall = (item: number, side: number): boolean =>
    ((legend[item].walls ?? 0) & 1 << side) !== 0;
  return addCellSides(canvas.path(), canvas.map, (x, y, side) => {
    const own = canvas.itemAt(x, y), other = canvas.itemAt(...ahead([x, y], side));
    return isOpen[own] && isOpen[other] && (hasWall(own, side) || hasWall(other, opposite(side)));
  }).painted({ barrier: "wall" });
}
