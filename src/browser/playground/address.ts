// What the playground's address holds: in `?from=` the page being remixed, and after the # the entry
// as it now stands. Anyone can write such a link, so neither is trusted.
import { splitFrontMatter } from "../../entry/front-matter.ts";

/** Browsers refuse much longer addresses. */
const LONGEST_FRAGMENT = 500_000;

export interface Addressed {
  text?: string;
  /** The URL of the zip of the files that the entry names. */
  archive?: string;
}

export async function readAddress(): Promise<Addressed> {
  const remixed = await readRemixedPage().catch((): Addressed => ({}));
  // URLSearchParams forgives a damaged link, where decodeURIComponent would throw.
  const written = new URLSearchParams(`=${location.hash.slice(1)}`).get("")!;
  // Markdown could carry a stranger's script into the site of whoever copies the entry.
  const parts = splitFrontMatter(written),
    frontMatter = parts.frontMatter.replace(/^\n+|\n+$/g, "");
  const fence = parts.language === "yaml" ? "---" : `---${parts.language}`;
  return frontMatter === "" ? remixed : { ...remixed, text: `${fence}\n${frontMatter}\n---\n` };
}

export function writeAddress(text: string): void {
  const fragment = encodeURIComponent(text.toWellFormed());
  history.replaceState(null, "", `#${fragment.length > LONGEST_FRAGMENT ? "" : fragment}`);
}

async function readRemixedPage(): Promise<Addressed> {
  const from = new URLSearchParams(location.search).get("from");
  if (from === null) return {};
  const response = await fetch(from, { mode: "same-origin" });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const link = page.querySelector("#archive")?.getAttribute("href");
  return {
    text: page.querySelector("#recipe")?.textContent,
    archive: link ? new URL(link, response.url).href : undefined,
  };
}
