import { anyDepth } from "../any-depth.ts";
import type { SiteData } from "../data.ts";
import { linkBetween } from "../links.ts";
import { markup } from "../markup.ts";

/** Servers send this page for any depth of path, so it holds its own style. */
export default function notFoundLayout({ site, gallery }: SiteData): string {
  return markup`<!DOCTYPE html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Off the map · ${site.title}</title>
      ${anyDepth(site)}
      <link rel="icon" href="data:,">
      <style>
        html { color-scheme: light dark; font: 1.25rem/1.5 Georgia, serif; text-align: center; }
        body { background: light-dark(#f7f2e8, #191c20); color: light-dark(#2b2620, #e9e2d4); }
        main { margin: 28vh 1rem; }
        h1 { font-size: 2.5rem; font-weight: normal; margin: 0; }
        a { color: light-dark(#a03a1f, #f0a283); }
      </style>
    </head>
    <body>
      <main>
        <h1>Off the map</h1>
        <p>There is no page at this address.</p>
        <p><a href="${linkBetween("/", gallery || "/")}">Back to ${site.title}</a></p>
      </main>
    </body>
    </html>
  `.source;
}
