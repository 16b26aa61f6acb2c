import type { View } from "../draw/view.ts";
import type { Downloads } from "../entry/downloads.ts";
import type { Exhibit } from "../kinds/kind.ts";
import type { WayloomMap } from "../kinds/mod.ts";
import type { Drawing } from "./drawing.ts";
import type { DownloadFacts, Files, PictureFacts } from "./facts.ts";
import { drawingOf } from "./map-drawing.ts";
import { drawPictures } from "./pictures.ts";
import type { FontFile } from "./text/fonts.ts";
import { Lettering } from "./text/lettering.ts";

/** Everything that shapes a map's files. Each part's comment says which of these it reads. */
export interface Subject {
  map: WayloomMap;
  view: View;
  title: string;
  siteTitle?: string;
  exhibits: readonly Exhibit[];
  downloads: Downloads;
  fonts: readonly FontFile[];
  /** The map with its secret places; needed where `wantsSecrets(downloads)`. */
  secretMap?: WayloomMap;
}

export interface Part<Facts> {
  files: Files;
  facts: Facts;
  /** For the author: the characters that no font could draw. */
  warnings: string[];
}

/** A map's files, in parts that can be cached apart. All read `map`, `view` and `fonts`. */
export interface Published {
  /** `map.*`, the thumbnail, the solution and the exhibits. Also reads `exhibits`. */
  pictures: Part<PictureFacts>;
  /** `card.png`. Also reads `title` and `siteTitle`. */
  card: Part<null>;
  /** Also reads `downloads` and `secretMap`, and `title` where `printsTitle(downloads)`. */
  downloads: Part<DownloadFacts[]>;
}

export type PartName = keyof Published;

export const PARTS: readonly PartName[] = ["pictures", "card", "downloads"];

/** Makes a map's files. Parts asked for together share their work, and have the same bytes apart. */
export async function publishMap<Name extends PartName = PartName>(
  subject: Subject,
  parts: readonly Name[] = PARTS as readonly Name[],
): Promise<Pick<Published, Name>> {
  let drawing: Drawing | undefined;
  const { map, view, fonts } = subject;
  const shared = (): Drawing =>
    drawing ??= drawingOf(map, { ...view, solution: false }, new Lettering(fonts));
  const published: Partial<Published> = {};
  for (const name of parts) published[name] = await MAKERS[name](subject, shared);
  return published as Published;
}

type Maker<Name extends PartName> = (
  subject: Subject,
  drawing: () => Drawing,
) => Promise<Published[Name]>;

const MAKERS: { [Name in PartName]: Maker<Name> } = {
  async pictures({ map, view, exhibits }, drawing) {
    const made = await drawPictures(map, view, exhibits, drawing());
    return { ...made, warnings: drawing().lettering.warnings() };
  },

  async card(subject, drawing) {
    const { drawCard } = await import("./card.ts");
    const lettering = new Lettering(subject.fonts);
    const card = await drawCard(subject.map, subject, drawing(), await lettering.typesetter());
    return { files: { "card.png": card }, facts: null, warnings: lettering.warnings() };
  },

  async downloads(subject) {
    if (subject.downloads.downloads.length === 0) return { files: {}, facts: [], warnings: [] };
    const { makeDownloads } = await import("./downloads.ts");
    return makeDownloads(subject);
  },
};
