import { anyDepth, NOT_FOUND_URL } from "./any-depth.ts";
import { ASSETS_URL, PLAYGROUND_URL, type SiteData } from "./data.ts";
import { addressOf, linkBetween } from "./links.ts";
import { type Fragment, type Markup, markup } from "./markup.ts";

export interface Shell extends SiteData {
  url: string;
  title: string;
  description?: string;
  /** The URL of the picture for link previews. */
  image?: string;
  /** The name of the page's script, in the assets folder. */
  script?: string;
  /** The colour round a map's picture, which the page carries on to either side. */
  paper?: string;
  isLandscape?: boolean;
  /** Links for the header, beside the playground's. */
  navigation?: Fragment;
}

/** The whole document around a page's `<main>`. */
export function shell(page: Shell, main: Markup): string {
  const { site, gallery, title, description, script } = page;
  const linkTo = (url: string): string => linkBetween(page.url, url);
  const feedUrl = gallery && linkTo(`${gallery}feed.xml`);
  return markup`<!DOCTYPE html>
    <html lang="${site.language}">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>${title === site.title ? title : `${title} · ${site.title}`}</title>
      ${description && markup`<meta name="description" content="${description}">`}${
    previewTags(page)
  }
      ${page.url === NOT_FOUND_URL && anyDepth(site)}
      <link rel="icon" href="${linkTo(`${ASSETS_URL}icon.svg`)}">
      <link rel="stylesheet" href="${linkTo(`${ASSETS_URL}style.css`)}">
      ${feedUrl && markup`<link rel="alternate" type="application/atom+xml" href="${feedUrl}">`}
      ${page.paper && markup`<style>.window { background: ${page.paper}; }</style>`}
      ${page.isLandscape && markup`<style>@page { size: landscape; }</style>`}
      ${script && scriptTag(linkTo(ASSETS_URL + script))}
    </head>
    <body>
      <header class="masthead">
        <a class="brand" href="${linkTo(gallery || "/")}">${site.title}</a>
        <nav aria-label="Site">
          ${page.navigation}<a href="${linkTo(PLAYGROUND_URL)}">Playground</a>
        </nav>
      </header>
      ${
    script &&
    markup`<p id="no-script" role="alert" hidden>Could not load this page's script.
      <button type="button" onclick="location.reload()">Try again</button></p>`
  }
      ${main}
      <footer class="colophon">
        <p>${site.author && `Maps by ${site.author}. `}Made with Wayloom.</p>
        ${feedUrl && markup`<p><a href="${feedUrl}">Feed</a></p>`}
      </footer>
    </body>
    </html>
  `.source;
}

function scriptTag(src: string): Markup {
  return markup`<script type="module" src="${src}" onerror="document.getElementById('no-script').hidden = false"></script>`;
}

function previewTags(page: Shell): Markup {
  const { site, url, title, description } = page, address = addressOf(site, url);
  const image = page.image && (addressOf(site, page.image) ?? linkBetween(url, page.image));
  const tags = { type: "website", site_name: site.title, title, description, url: address, image };
  const present = Object.entries(tags).filter(([, value]) => value);
  return markup`
    ${present.map(([name, value]) => markup`<meta property="og:${name}" content="${value}">\n`)}${
    image && markup`<meta name="twitter:card" content="summary_large_image">`
  }${address && markup`<link rel="canonical" href="${address}">`}`;
}
