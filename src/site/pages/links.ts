import type { Settings } from "./settings.ts";

const LONGEST_SLUG = 60;
const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

/** A link from one page to another that holds wherever the site is put. */
export function linkBetween(from: string, to: string): string {
  const fromFolders = from.split("/").slice(0, -1);
  const toSteps = to.split("/");
  let shared = 0;
  while (shared < toSteps.length - 1 && fromFolders[shared] === toSteps[shared]) shared++;
  const steps = toSteps.slice(shared).map(encodeURIComponent);
  return "../".repeat(fromFolders.length - shared) + steps.join("/") || "./";
}

/** A page's address for the outside world, if the site has one. */
export function addressOf(site: Settings, url: string): string | undefined {
  if (site.url === undefined || LOOPBACK.test(new URL(site.url).hostname)) return undefined;
  return new URL(linkBetween("/", url), site.url).href;
}

/** A map's files lie in the folder of its page, or in one named after a page such as coast.html. */
export function fileUrl(page: string, name: string): string {
  return page.replace(/(\.\w+|\/)?$/, "/") + name;
}

export function kindUrl(gallery: string, kind: string): string {
  return `${gallery}kinds/${kind}/`;
}

export function tagUrl(gallery: string, tag: string): string {
  return `${gallery}tags/${slugOf(tag)}/`;
}

/** A folder name that is safe everywhere. Symbols are spelt as numbers, so C++ and C# stay apart. */
export function slugOf(tag: string): string {
  const slug = tag.normalize().toLowerCase().replace(/\s+/g, "-")
    .replace(/[^\p{L}\p{M}\p{N}-]/gu, (symbol) => `_${symbol.codePointAt(0)!.toString(16)}`);
  return [...slug].slice(0, LONGEST_SLUG).join("");
}
