// The address holds the page being remixed in `?from=`, and the front matter as it now stands after
// the #. Anyone can write such a link, so neither is trusted.
import { splitFrontMatter } from "../../entry/front-matter.ts";

/** Browsers refuse much longer addresses. */
const LONGEST_FRAGMENT = 500_000;

export interface RemixedPage {
  text: string;
  /** A name for the entry, from the page's address. */
  name: string;
  /** The URL of the zip of the files that the entry names. */
  archive?: string;
}

export function hashOf(text: string): string {
  const fragment = encodeURIComponent((frontMatterOf(text) ?? "").toWellFormed());
  return `#${fragment.length > LONGEST_FRAGMENT ? "" : fragment}`;
}

export function linkedText(): string | undefined {
  // URLSearchParams forgives a damaged link, where decodeURIComponent would throw.
  return frontMatterOf(new URLSearchParams(`=${location.hash.slice(1)}`).get("")!);
}

/** Markdown could carry a stranger's script into the site of whoever copies the entry. */
function frontMatterOf(text: string): string | undefined {
  const parts = splitFrontMatter(text);
  const frontMatter = parts.frontMatter.replace(/^\n+|\n+$/g, "");
  const fence = parts.language === "yaml" ? "---" : `---${parts.language}`;
  return frontMatter === "" ? undefined : `${fence}\n${frontMatter}\n---\n`;
}

export async function readRemixedPage(): Promise<RemixedPage | undefined> {
  const from = new URLSearchParams(location.search).get("from");
  if (from === null) return undefined;
  const response = await fetch(from, { mode: "same-origin" }).catch(() => undefined);
  const page = new DOMParser().parseFromString(await response?.text() ?? "", "text/html");
  const text = page.querySelector("#recipe")?.textContent;
  if (!response?.ok || !text) throw new Error(`There is no map to remix at ${from}.`);
  const link = page.querySelector("#archive")?.getAttribute("href");
  const [, name = "map"] =
    /([^/]+?)(\/|\/index\.html|\.html)?$/.exec(new URL(response.url).pathname) ?? [];
  return {
    text,
    name: decodeURIComponent(name),
    archive: link ? new URL(link, response.url).href : undefined,
  };
}
