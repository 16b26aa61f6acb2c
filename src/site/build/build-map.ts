// The costly steps from an entry to its files, each cached under a key of exactly what it reads.
import { dirname, resolve } from "node:path";
import type { CellMap } from "../../cells/cell-map.ts";
import { hexKey } from "../../cells/hex-key.ts";
import { withoutInherited } from "../../cells/zoom/secrets.ts";
import { MAZE_THEME } from "../../draw/maze-style.ts";
import { themeOf, type View } from "../../draw/view.ts";
import { printsTitle, wantsSecrets } from "../../entry/downloads.ts";
import {
  ancestorsOf,
  type Entry,
  generateEntry,
  rethrowWithin,
  withinEntry,
} from "../../entry/entry.ts";
import { publicCopy } from "../../entry/public-copy.ts";
import type { FileLog } from "../../formats/file.ts";
import { writeZip } from "../../formats/zip.ts";
import {
  decodeMap,
  encodeMap,
  holdsTiledSource,
  isCellMap,
  isCellRecipe,
  isEndless,
  kindOf,
  type WayloomMap,
} from "../../kinds/mod.ts";
import {
  type PartName,
  PARTS,
  type Published,
  type PublishInput,
  publishMap,
} from "../../output/publish.ts";
import { type Digest, digestOfData, isInside, portablePath } from "../disk.ts";
import { ARCHIVE_NAME, type MapPageData, type MapSummary, type PageData } from "../pages/data.ts";
import type { Cache, Outcome } from "./cache.ts";
import type { Anchors } from "./campaign.ts";
import { type Fingerprint, fingerprintOf } from "./fingerprint.ts";

/** What the site's settings add to a map's files. */
export interface MapSettings {
  siteTitle: string;
  /** By name, as stored in the cache. */
  fonts: Record<string, Digest>;
  /** Whether this is the game master's site. */
  secrets: boolean;
}

export interface BuiltMap extends Pick<Anchors, "places" | "rooms"> {
  data: Omit<MapPageData, keyof PageData>;
  fingerprint: Fingerprint;
  /** The map with all its Tiled layers, in the cache. */
  json: Digest;
}

/** A step that had to be done, since the cache did not have it. */
export type Work = "map" | PartName;

type Parts = { [Name in PartName]: Outcome & Omit<Published[Name], "files"> };

/** An entry being built, with the cache items that it has used and the work that it has cost. */
interface MapBuild {
  entry: Entry;
  cache: Cache;
  steps: Digest[];
  work: Work[];
}

interface StoredMap {
  map: WayloomMap;
  digest: Digest;
}

export async function buildMap(
  entry: Entry,
  settings: MapSettings,
  cache: Cache,
  log: FileLog,
): Promise<Outcome & { map: BuiltMap; warnings: string[]; work: Work[] }> {
  const build: MapBuild = { entry, cache, steps: [], work: [] };
  const forPlayers = cachedMap(build, false);
  const shown = settings.secrets ? cachedMap(build, true) : forPlayers;
  // A page's map leaves out some Tiled layers, and which ones depends on the art. The lock ignores
  // art, so it is given the map with every layer.
  const whole = holdsTiledSource(entry.recipe) ? cachedMap(build, true) : forPlayers;
  const { pictures, card, downloads } = await cachedParts(build, shown, settings);
  const read = (path: string): Uint8Array => log.bytesByPath.get(path)!;
  const archive = cache.store(archiveOf(entry, read));
  const { sharedText, sharedFiles } = entry;
  const { places = [], rooms = [] } = shown.map as Partial<Anchors>;
  return {
    map: {
      data: {
        sharedText,
        sharedFiles,
        hasArchive: entry.archivedPaths.length > 0,
        isEndless: isEndless(entry.recipe),
        summary: summarize(shown.map, entry.view),
        pictures: pictures.facts,
        downloads: downloads.facts,
      },
      fingerprint: fingerprintOf(entry, whole.map, read),
      json: whole.digest,
      places: places.map(({ name, at }) => ({ name, at })),
      rooms: rooms.map(({ number, at }) => ({ number, at })),
    },
    files: {
      "map.json": shown.digest,
      ...pictures.files,
      ...card.files,
      ...downloads.files,
      ...archive,
    },
    warnings: [...new Set([entry, pictures, card, downloads].flatMap(({ warnings }) => warnings))],
    steps: build.steps,
    work: build.work,
  };
}

/** The entry's map, from the cache if it is there. */
function cachedMap({ entry, cache, steps, work }: MapBuild, secrets: boolean): StoredMap {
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

/** The map's pictures, card and downloads. Only those that the cache lacks are made. */
async function cachedParts(
  build: MapBuild,
  shown: StoredMap,
  { siteTitle, fonts, secrets }: MapSettings,
): Promise<Parts> {
  const { entry, cache, steps, work } = build;
  const secret = wantsSecrets(entry.downloads) ? cachedMap(build, true) : undefined;
  // A public download may show its entry's secrets, but not those that it has from a parent.
  const withheld = !secrets && isCellRecipe(entry.recipe) && entry.recipe.travel.parentSecrets;
  const input: PublishInput = {
    ...entry,
    map: shown.map,
    secretMap: secret && withheld && isCellMap(secret.map)
      ? withoutInherited(secret.map, withheld)
      : secret?.map,
    omitsJson: true,
    siteTitle,
    sourcePictures: withinEntry(
      entry,
      () => kindOf(entry.recipe).sourcePictures?.(entry.recipe, shown.map) ?? [],
    ),
    fonts: Object.entries(fonts).map(([path, digest]) => (
      { path, bytes: cache.memo(digest, [], () => cache.load(digest)) }
    )),
  };
  const drawing = digestOfData(shown.digest, entry.view, fonts);
  const printedTitle = printsTitle(entry.downloads) && entry.title;
  const keys: Record<PartName, Digest> = {
    pictures: digestOfData("pictures", drawing, input.sourcePictures),
    card: digestOfData("card", drawing, entry.title, siteTitle),
    downloads: digestOfData(
      "downloads",
      drawing,
      entry.downloads,
      secret && [secret.digest, withheld],
      printedTitle,
    ),
  };
  const parts = Object.fromEntries(PARTS.map((name) => [name, cache.recall(keys[name])]));
  const missing = PARTS.filter((name) => !parts[name]);
  const made = await publishMap(input, missing).catch((error) => rethrowWithin(entry, error));
  for (const name of missing) {
    const files = cache.store(made[name].files);
    parts[name] = cache.remember(keys[name], { ...made[name], files });
  }
  steps.push(...Object.values(keys));
  work.push(...missing);
  return parts as Parts;
}

/**
 * The zip that `shareFiles` publishes, by its name: first the recipe, and then the files that it
 * needs, lying as they do round the entry. Without such files there is none.
 */
export function archiveOf(
  entry: Entry,
  read: (path: string) => Uint8Array,
): Record<string, Uint8Array> {
  const { file, archivedPaths } = entry;
  if (archivedPaths.length === 0) return {};
  let root = dirname(resolve(file));
  while (!archivedPaths.every((path) => isInside(root, resolve(path)))) root = dirname(root);
  const nameOf = (path: string): string => portablePath(root, path).normalize();
  const entries = [entry, ...ancestorsOf(entry)];
  const files = Object.fromEntries([file, ...archivedPaths].map((path) => {
    // An entry's own file holds its secrets and its author's comments.
    const recipe = entries.find((it) => it.file === path)?.sharedText;
    const bytes = recipe
      ? new TextEncoder().encode(recipe)
      : publicCopy({ path, bytes: read(path) });
    return [nameOf(path), bytes];
  }));
  return { [ARCHIVE_NAME]: writeZip(files) };
}

export function summarize(map: WayloomMap, view: View): MapSummary {
  const { kind, seed, width, height } = map;
  const { report, isPuzzle } = kindOf(map);
  const mazeStyle = isPuzzle ? themeOf(view, MAZE_THEME).maze : undefined;
  const { tables, ...words } = report(map), key = isCellMap(map) ? hexKey(map, view) : [];
  const names = isCellMap(map) ? namesOn(map) : [];
  return { kind, seed, width, height, names, mazeStyle, ...words, tables: [...tables, ...key] };
}

function namesOn({ places, labels = [] }: CellMap): string[] {
  return [...new Set([...places.map(({ name }) => name), ...labels.map(({ text }) => text)])];
}
