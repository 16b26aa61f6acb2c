// Walls and doors along the cells' own sides, for what a picture shows as tiles or squares.
import type { Path } from "../../art/path.ts";
import type { Theme } from "../../draw/theme.ts";
import { EAST, NORTH, SOUTH, WEST } from "../../grid/directions.ts";
import { padded, traceRings } from "../../grid/rings.ts";
import type { CellMap } from "../cell-map.ts";
import { blocksSight, doors } from "./buildings.ts";
import { MapCanvas } from "./canvas.ts";
import { addLoop, runs, squareOutline } from "./curves.ts";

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
  const { width, height, legend } = canvas.map, path = canvas.path();
  if (!legend.some(({ walls }) => walls)) return [];
  const isOpen = legend.map((it) =>
    !blocksSight(it) && it.look !== "water" && it.look !== "bridge"
  );
  const isClosed = (a: number, side: number, b: number, facing: number): boolean =>
    isOpen[a] && isOpen[b] &&
    ((legend[a].walls ?? 0) & 1 << side || (legend[b].walls ?? 0) & 1 << facing) !== 0;
  for (let y = 1; y < height; y++) {
    const test = (x: number): boolean =>
      isClosed(canvas.itemAt(x, y - 1), SOUTH, canvas.itemAt(x, y), NORTH);
    for (const [from, to] of runs(width, test)) path.moveTo(from, y).lineTo(to, y);
  }
  for (let x = 1; x < width; x++) {
    const test = (y: number): boolean =>
      isClosed(canvas.itemAt(x - 1, y), EAST, canvas.itemAt(x, y), WEST);
    for (const [from, to] of runs(height, test)) path.moveTo(x, from).lineTo(x, to);
  }
  return path.painted({ barrier: "wall" });
}
