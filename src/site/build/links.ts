// Authors link to files as their editors show them, from the Markdown file's folder, but a page is
// published one folder deeper, and perhaps under a prefix.
import { posix } from "node:path";
import { unescape } from "node:querystring";
import { linkBetween } from "../pages/links.ts";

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
/** A `meta` whose `content` is a link, or ends in one. */
const LINKING_META =
  /^<meta\b.*\s(property|name|http-equiv)\s*=\s*["']?((og|twitter):(image|audio|video)|refresh)["'\s>]/is;
const META_LINK = /(?<=\scontent\s*=\s*["'](?:\d+\s*;\s*url=)?)(?!\d+\s*[;"'])[^"']+/i;
const STYLE_ATTRIBUTE = /\sstyle\s*=\s*(["']).*?\1/gis;
const STYLE_COMMENT_OR_TAG = new RegExp(`<style\\b.*?</style>|${COMMENT_OR_TAG.source}`, "gis");
/** A comment, or a link after what introduces it. */
const CSS_LINK = /\/\*.*?\*\/|(\burl\(\s*|@import\s*(?=["']))(?:(["']|&quot;)(.*?)\2|([^\s)]+))/gis;
const REPEATED_META =
  /<meta ((?:property|name)="?(?:og:\w+|twitter:card|description)[" ])[^>]*>\s*(?=(?:(?!<\/head>)[^])*<meta \1)/g;
const OTHER_HOST = /^([a-z][a-z\d+.-]*:|\/\/)/i;

export const MARKDOWN_EXTENSION = /\.(md|markdown)$/i;

/** The path from the top of the site that a link in `from` leads to, unless it leaves the site. */
export function resolveLink(link: string, from: string): string | undefined {
  // As in Lume, `~/` is the top of the sources.
  if (link.startsWith("~/")) return resolveLink(link.slice(1), from);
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

/** Gives the link to put in place of one to `path`, or nothing to leave it. */
type Replace = (path: string) => string | undefined;

/** Passes the path of each link within the site to `replace`. */
export function relink(html: string, replace: Replace): string {
  const rewrite = (link: string): string => rewritten(link, replace);
  return html.replace(STYLE_COMMENT_OR_TAG, (tag) => {
    if (tag.startsWith("<!--")) return tag;
    if (/^<style\b/i.test(tag)) return relinkCss(tag, replace);
    if (LINKING_META.test(tag)) return tag.replace(META_LINK, rewrite);
    return tag.replace(LINKING_ATTRIBUTE, (_, start, name, quote = "", quoted, bare) => {
      const value: string = quoted ?? bare;
      const isSet = name.toLowerCase() === "srcset";
      return start + quote + (isSet ? value.replace(CANDIDATE, rewrite) : rewrite(value)) + quote;
    }).replace(STYLE_ATTRIBUTE, (style) => relinkCss(style, replace));
  });
}

function relinkCss(css: string, replace: Replace): string {
  return css.replace(
    CSS_LINK,
    (comment, start, quote = "", quoted, bare) =>
      start ? start + quote + rewritten(quoted ?? bare, replace) + quote : comment,
  );
}

function rewritten(link: string, replace: Replace): string {
  const [, path, rest] = /^([^?#]*)(.*)/s.exec(link)!;
  if (path === "" || OTHER_HOST.test(path)) return link;
  const newPath = replace(unescape(path.replaceAll("&amp;", "&")));
  return newPath === undefined ? link : newPath.replaceAll("'", "%27") + rest;
}

/** With each link that is relative to the page at `url` made to start at `base`, the site's top. */
export function rootLinks(html: string, url: string, base: string): string {
  return relink(html, (link) => {
    const path = /^[/~]/.test(link) ? undefined : resolveLink(link, url);
    return path && posix.join(base, linkBetween("/", path));
  });
}

/** Of the `meta` tags that share a name, only the last. */
export function withoutRepeatedMetas(html: string): string {
  return html.replace(REPEATED_META, "");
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

/** The same for the stylesheet at `path`, each from the top of the site. */
export function linksInCss(css: string, path: string): string[] {
  return linksIn(`<style>${css}</style>`).flatMap((link) => resolveLink(link, path) ?? []);
}
