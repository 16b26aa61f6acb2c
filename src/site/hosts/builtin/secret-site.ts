// Keeps the game master's site apart from any folder that is published.
import { existsSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { foldersDownTo, isInside } from "../../disk.ts";
import { MANIFEST_NAME } from "../manifest.ts";

const MARK_NAME = ".wayloom-secrets";

/** The files that only the game master's site has, by URL. A later public build removes these too. */
export const SECRET_SITE_FILES = {
  [`/${MARK_NAME}`]: "This is the game master's site. Do not publish it.\n",
  "/.gitignore": "*\n",
};

/** Refuses an `out` within a public site. `usual` is the default output folder. Both are real paths. */
export function requirePrivateFolder(out: string, usual: string): void {
  const overlapsUsual = isInside(usual, out) || isInside(out, usual);
  const published = overlapsUsual ? usual : foldersDownTo(out).find(holdsPublicSite);
  if (published === undefined) return;
  throw new InputError(
    "the public site goes here, so the game master's must stay apart from it. " +
      "Name another folder, as in --secrets --out _gm.",
    { file: published },
  );
}

/** In someone else's site, the list of Wayloom's files lies beside its scripts. */
function holdsPublicSite(folder: string): boolean {
  const has = (name: string): boolean => existsSync(join(folder, name));
  return (has(MANIFEST_NAME) || has(join("wayloom", MANIFEST_NAME))) && !has(MARK_NAME);
}

/** A build leaves other files alone, so a game master's site within `out` would be published. */
export function requireNoSecretSiteWithin(out: string): void {
  if (!existsSync(out)) return;
  const mark = readdirSync(out, { recursive: true, encoding: "utf8" })
    .find((path) => path !== MARK_NAME && basename(path) === MARK_NAME);
  if (mark === undefined) return;
  const problem = "this is a game master's site, and it lies within the public one. Move it away.";
  throw new InputError(problem, { file: join(out, dirname(mark)) });
}
