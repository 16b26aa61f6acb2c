// Authors link to files as their editors show them, from the Markdown file's folder, but a page is
// published one folder deeper, and perhaps under a prefix.
import { posix } from "node:path";
import { unescape } from "node:querystring";

/** A comment, or a tag with its attributes. Markdown has already escaped the `<` of any code. */
const COMMENT_OR_TAG = /<!--.*?-->|<[a-z][^\s>]*(?:[^>"']|"[^"]*"|'[^']*')*>/gis;
/** In a script, `<!--` starts no comment. */
const RAW_TEXT_COMMENT_OR_TAG = new RegExp(
  `<(script|style|textarea)\\b.*?</\\1>|${COMMENT_OR_TAG.source}`,
  "gis",
);
const LINKING_ATTRIBUTE =
  /(\s(href|xlink:href|src|poster|srcset|data)\s*=\s*)(?:(["'])(.*?)\3|([^\s>]+))/gis;
/** In a `srcset`, each link comes first or after a comma. */
const CANDIDATE = /(?<=^\s*|,\s*)[^\s,]+/g;
const OTHER_HOST = /^([a-z][a-z\d+.-]*:|\/\/)/i;

export const MARKDOWN_EXTENSION = /\.(md|markdown)$/i;

/** The path from the top of the site that a link in `from` leads to, unless it leaves the site. */
export function resolveLink(link: string, from: string): string | undefined {
  const folder = link.startsWith("/") ? "." : `.${from.slice(0, from.lastIndexOf("/"))}`;
  const path = posix.join(folder, link);
  return path.split("/")[0] === ".." ? undefined : posix.join("/", path);
}

/** The URL that Lume gives a Markdown file by default: "/a/b/" for "a/b.md" or "a/b/index.md". */
export function defaultUrl(source: string): string {
  const stem = `/${source.replace(MARKDOWN_EXTENSION, "")}`;
  return stem === "/404" ? "/404.html" : `${stem.replace(/\/index$/, "")}/`;
}

/** The file that answers a URL, from the top of the site. */
export function outputPath(url: string): string {
  return url.slice(1) + (url.endsWith("/") ? "index.html" : "");
}

/** Passes the path of each link within the site to `replace`, which may give a new link for it. */
export function relink(html: string, replace: (path: string) => string | undefined): string {
  const rewrite = (link: string): string => {
    const [, path, rest] = /^([^?#]*)(.*)/s.exec(link)!;
    if (path === "" || OTHER_HOST.test(path)) return link;
    const newPath = replace(unescape(path.replaceAll("&amp;", "&")));
    return newPath === undefined ? link : newPath.replaceAll("'", "%27") + rest;
  };
  return html.replace(COMMENT_OR_TAG, (tag) => {
    if (tag.startsWith("<!--")) return tag;
    return tag.replace(LINKING_ATTRIBUTE, (_, start, name, quote = "", quoted, bare) => {
      const value: string = quoted ?? bare;
      const isSet = name.toLowerCase() === "srcset";
      return start + quote + (isSet ? value.replace(CANDIDATE, rewrite) : rewrite(value)) + quote;
    });
  });
}

export function withoutComments(html: string): string {
  return html.replace(RAW_TEXT_COMMENT_OR_TAG, (part) => part.startsWith("<!--") ? "" : part);
}

/** The paths of the links within the site. */
export function linksIn(html: string): string[] {
  const paths = new Set<string>();
  relink(html, (path) => void paths.add(path));
  return [...paths];
}
