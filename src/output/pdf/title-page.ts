import type { Box } from "../../grid/box.ts";
import type { Scene } from "../../draw/scene.ts";
import type { Caption, Typesetter } from "../text/typesetter.ts";
import type { Page } from "./document.ts";
import { between, place } from "./layout.ts";

export interface TitlePage {
  title: string;
  subtitle: string;
  author?: string;
  emblem: Scene;
}

/** `text` is the height of the book's ordinary text. */
export function titlePage(
  { title, subtitle, author = "", emblem }: TitlePage,
  room: Box,
  text: number,
  typesetter: Typesetter,
): Page {
  const ems = (line: string): number => typesetter.set(line, "bold").width;
  const largest = 4.4 * text, y = room.y + 0.22 * room.height;
  const lines = ems(title) * largest > room.width ? inTwo(title) : [title];
  const size = Math.min(largest, room.width / Math.max(...lines.map(ems)));
  const captions: Caption[] = [
    ...lines.map((line, index): Caption => (
      { text: line, y: y - (lines.length - 1 - index) * 1.15 * size, size, face: "bold" }
    )),
    { text: subtitle, y: y + 3.4 * text, size: 1.6 * text, face: "italic" },
    { text: author, y: room.y + 0.93 * room.height, size: 1.6 * text },
  ];
  const column = { ...room, x: room.x + 0.2 * room.width, width: 0.6 * room.width };
  return {
    pictures: [place(emblem, between(column, 0.4 * room.height, 0.2 * room.height))],
    shapes: captions.map((caption) => typesetter.fit(room, caption)),
  };
}

/** Breaks a line at the space nearest its middle. */
function inTwo(line: string): string[] {
  const offCentre = (at: number): number => Math.abs(2 * at - line.length);
  const [at] = [...line.matchAll(/ /g)].map(({ index }) => index)
    .sort((a, b) => offCentre(a) - offCentre(b));
  return at === undefined ? [line] : [line.slice(0, at), line.slice(at + 1)];
}
