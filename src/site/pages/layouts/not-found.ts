import { ASSETS_URL, type SiteData } from "../data.ts";
import { addressOf, linkBetween } from "../links.ts";
import { type Markup, markup } from "../markup.ts";

/** Servers send this page for any depth of path, so it can lean on no other file. */
export default function notFoundLayout({ site, gallery }: SiteData): string {
  const home = gallery || "/";
  const address = addressOf(site, home);
  const link = address ? new URL(address).pathname : linkBetween("/", home);
  return markup`<!DOCTYPE html>
    <html lang="en">
    <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>Off the map · ${site.title}</title>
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
        <p><a href="${link}">Back to ${site.title}</a></p>
      </main>
      ${!address && homeFinder()}
    </body>
    </html>
  `.source;
}

/** Without the site's address, its root is the nearest folder above that holds its icon. */
function homeFinder(): Markup {
  return markup`<script type="module">
    const link = document.querySelector("a");
    for (let root = new URL(".", location), below; root.href !== below; root = new URL("..", root)) {
      below = root.href;
      const { ok } = await fetch(new URL(".${ASSETS_URL}icon.svg", root), { method: "HEAD" });
      if (!ok) continue;
      link.href = new URL(link.getAttribute("href"), root);
      break;
    }
  </script>`;
}
