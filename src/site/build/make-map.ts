// The costly steps, each cached under a key of exactly what it reads.
import { printsTitle, wantsSecrets } from "../../entry/downloads.ts";
import { decodeMap, encodeMap, kindOf, type WayloomMap } from "../../kinds/mod.ts";
import {
  type PartName,
  PARTS,
  type Published,
  type PublishInput,
  publishMap,
} from "../../output/publish.ts";
import { archiveOf } from "../entry/archive.ts";
import type { Entry } from "../entry/entry.ts";
import { generateEntry, rethrowWithin, withinEntry } from "../entry/parse.ts";
import { summarize } from "../pages/summary.ts";
import type { Cache, Outcome } from "./cache.ts";
import { type Digest, digestOfData } from "./digest.ts";
import { fingerprintOf } from "./fingerprint.ts";
import type { Brief, Made, Work } from "./job.ts";
import type { Reader } from "./reader.ts";

type Parts = { [Name in PartName]: Outcome & Omit<Published[Name], "files"> };

/** An entry on its way through the steps, with a note of those taken. */
interface Making extends Pick<Made, "steps"> {
  entry: Entry;
  cache: Cache;
  work: Work[];
}

interface KnownMap {
  map: WayloomMap;
  digest: Digest;
}

/** Fonts are large and the same for every entry, so a thread loads each once. */
const fontByDigest = new Map<Digest, Uint8Array>();

export async function makeMap(
  entry: Entry,
  brief: Brief,
  cache: Cache,
  reader: Reader,
): Promise<Pick<Made, "map" | "files" | "warnings" | "steps"> & { work: Work[] }> {
  const making: Making = { entry, cache, steps: [], work: [] };
  const known = generated(making, false);
  // What a page leaves out of Tiled's data (`extras`) depends on the art, which the lock ignores.
  const whole = JSON.stringify(entry.recipe).includes('"extras":')
    ? generated(making, true)
    : known;
  const { pictures, card, downloads } = await published(making, known, brief);
  const read = (path: string): Uint8Array => reader.bytesByPath.get(path)!;
  const archive = cache.store(archiveOf(entry, read));
  const { tags, date, sharedText, sharedFiles } = entry;
  return {
    map: {
      data: {
        tags,
        date,
        sharedText,
        sharedFiles,
        hasArchive: entry.archivedPaths.length > 0,
        summary: summarize(known.map, entry.view),
        pictures: pictures.facts,
        downloads: downloads.facts,
      },
      fingerprint: fingerprintOf(entry, whole.map, read),
      json: whole.digest,
    },
    files: { ...pictures.files, ...card.files, ...downloads.files, ...archive },
    warnings: [...new Set([entry, pictures, card, downloads].flatMap(({ warnings }) => warnings))],
    steps: making.steps,
    work: making.work,
  };
}

function generated({ entry, cache, steps, work }: Making, secrets: boolean): KnownMap {
  const key = digestOfData("map", entry.recipe, secrets);
  let digest = cache.recall(key)?.files.map;
  let map: WayloomMap;
  if (digest === undefined) {
    map = generateEntry(entry, { secrets });
    digest = cache.remember(key, { files: cache.store({ map: encodeMap(map) }) }).files.map;
    work.push("map");
  } else if (kindOf(entry.recipe).isCheapToRemake) map = generateEntry(entry, { secrets });
  else map = decodeMap(cache.load(digest));
  steps.push(key, digest);
  return { map, digest };
}

async function published(making: Making, known: KnownMap, brief: Brief): Promise<Parts> {
  const { entry, cache, steps, work } = making;
  const secret = wantsSecrets(entry.downloads) ? generated(making, true) : undefined;
  const subject: PublishInput = {
    ...entry,
    map: known.map,
    secretMap: secret?.map,
    siteTitle: brief.siteTitle,
    exhibits: withinEntry(entry, () => kindOf(entry.recipe).exhibits?.(entry.recipe) ?? []),
    fonts: loadFonts(brief.fonts, cache),
  };
  const keys = keysOf(subject, digestOfData(known.digest, entry.view, brief.fonts), secret?.digest);
  const parts = Object.fromEntries(PARTS.map((name) => [name, cache.recall(keys[name])]));
  const missing = PARTS.filter((name) => !parts[name]);
  const made = await publishMap(subject, missing).catch((error) => rethrowWithin(entry, error));
  for (const name of missing) {
    const files = cache.store(made[name].files);
    parts[name] = cache.remember(keys[name], { ...made[name], files });
  }
  steps.push(...Object.values(keys));
  work.push(...missing);
  return parts as Parts;
}

/** `drawing` stands for what every part reads: the map, its view and the fonts. */
function keysOf(
  subject: PublishInput,
  drawing: Digest,
  secretMap?: Digest,
): Record<PartName, Digest> {
  const { exhibits, title, siteTitle, downloads } = subject;
  const printedTitle = printsTitle(downloads) && title;
  return {
    pictures: digestOfData("pictures", drawing, exhibits),
    card: digestOfData("card", drawing, title, siteTitle),
    downloads: digestOfData("downloads", drawing, downloads, secretMap, printedTitle),
  };
}

function loadFonts(fonts: Brief["fonts"], cache: Cache): PublishInput["fonts"] {
  return Object.entries(fonts).map(([path, digest]) => {
    if (!fontByDigest.has(digest)) fontByDigest.set(digest, cache.load(digest));
    return { path, bytes: fontByDigest.get(digest)! };
  });
}
