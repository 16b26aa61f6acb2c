import type { Size } from "../../grid/grid.ts";
import type { Scene } from "../../draw/scene.ts";
import { A4, type Paper } from "../../formats/paper.ts";
import type { ExportOptions } from "../../entry/downloads.ts";
import type { Report } from "../../core/map.ts";
import type { Typesetter } from "../text/typesetter.ts";
import { type Page, writePdf } from "./document.ts";
import { between, GREY, place, roomOn, textSizeOn, USUAL_MARGIN } from "./layout.ts";
import { tablePages } from "./tables.ts";

/** A picture this much wider than it is high gains from a page on its side. */
const WIDE = 1.15;

export interface Sheet {
  scene: Scene;
  /** Above the picture. Without it, the picture fills the page to its margins. */
  heading?: string;
  caption?: string;
}

/** What a sheet takes from a download's settings, and the tables to follow the pictures. */
interface SheetOptions extends Pick<ExportOptions, "paper" | "margin" | "lineWidth"> {
  appendix?: Report["tables"];
}

/** One page to a picture, all on the paper that suits the first. */
export function printSheets(
  sheets: readonly Sheet[],
  title: string,
  { paper = A4, margin = USUAL_MARGIN, lineWidth, appendix = [] }: SheetOptions,
  typesetter: Typesetter,
): Promise<Uint8Array> {
  const size = turnedFor(sheets[0].scene.bounds, paper);
  const room = roomOn(size, margin), text = textSizeOn(size);
  const pageOf = ({ scene, heading, caption = "" }: Sheet): Page => {
    if (!heading) return { pictures: [place(scene, room, lineWidth)], shapes: [] };
    const picture = place(scene, between(room, 3.2 * text, 2 * text), lineWidth);
    const { y, height } = picture.box;
    return {
      pictures: [picture],
      shapes: [
        typesetter.fit(room, { text: heading, y: y - 1.5 * text, size: 2 * text, face: "bold" }),
        typesetter.fit(room, {
          text: caption,
          y: y + height + 1.7 * text,
          size: text,
          face: "italic",
          fill: GREY,
        }),
      ],
    };
  };
  const pages = [...sheets.map(pageOf), ...tablePages(appendix, room, text, typesetter)];
  return writePdf(pages, size, { title }, typesetter);
}

function turnedFor(picture: Size, paper: Paper): Size {
  const turns = paper.mayTurn && picture.width > WIDE * picture.height;
  return turns ? { width: paper.height, height: paper.width } : paper;
}
