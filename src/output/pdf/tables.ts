// The tables of a map's page, for the table top. Lengths are in millimetres.
import type { Box } from "../../grid/box.ts";
import type { Shape } from "../../draw/scene.ts";
import type { Report } from "../../core/map.ts";
import type { Typesetter } from "../text/typesetter.ts";
import type { Page } from "./document.ts";
import { GREY } from "./layout.ts";

type Table = Report["tables"][number];

/** These are in heights of the text. */
const [ROW_HEIGHT, COLUMN_GAP, TITLE_SIZE] = [1.7, 1.6, 1.35];
/** A title, a heading and a first row, which a page must have room for. */
const OPENING_ROWS = 4;

/** Sets tables one under another, on as many pages as they need. `text` is the text's height. */
export function tablePages(
  tables: readonly Table[],
  room: Box,
  text: number,
  typesetter: Typesetter,
): Page[] {
  const pages: Shape[][] = [], step = ROW_HEIGHT * text;
  let y = Infinity;
  /** Starts a page if `rows` more would not fit, and says whether it did. */
  const turnsFor = (rows: number): boolean => {
    if (y + rows * step <= room.y + room.height) return false;
    pages.push([]);
    y = room.y;
    return true;
  };
  const add = (shapesAt: (baseline: number) => Shape[]): void =>
    void pages.at(-1)!.push(...shapesAt(y += step));
  for (const table of tables) {
    const row = rowSetter(table, room, text, typesetter);
    const title = { text: table.title, size: TITLE_SIZE * text, face: "bold" } as const;
    table.rows.forEach((cells, index) => {
      if (turnsFor(index === 0 ? OPENING_ROWS : 1) || index === 0) {
        add((y) => [typesetter.fit(room, { ...title, y, anchor: "start" })]);
        add((y) => row(table.columns, y, "italic"));
      }
      add((y) => row(cells, y, "regular"));
    });
    y += step;
  }
  return pages.map((shapes) => ({ pictures: [], shapes }));
}

/** Each column is as wide as its longest cell, and the text shrinks until they all fit. */
function rowSetter(
  { columns, rows }: Table,
  room: Box,
  text: number,
  typesetter: Typesetter,
): (cells: string[], y: number, face: "regular" | "italic") => Shape[] {
  const ems = columns.map((_, column) =>
    Math.max(...[columns, ...rows].map((row) => typesetter.set(row[column], "regular").width))
  );
  const emsBefore = (column: number): number =>
    ems.slice(0, column).reduce((sum, width) => sum + width + COLUMN_GAP, 0);
  const allEms = emsBefore(ems.length) - COLUMN_GAP, size = Math.min(text, room.width / allEms);
  return (cells, y, face) => [
    ...cells.map((cell, column) => {
      const box = { x: room.x + emsBefore(column) * size, width: ems[column] * size };
      const anchor = column === 0 ? "start" : "end";
      return typesetter.fit(box, { text: cell, y, size, face, anchor });
    }),
    {
      type: "path",
      d: `M${room.x} ${y + text / 2}h${allEms * size}`,
      stroke: GREY,
      strokeWidth: face === "italic" ? 0.3 : 0.08,
    },
  ];
}
