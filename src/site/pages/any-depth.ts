// A host sends the 404 page for any address, so its links must not depend on where it is shown.
import { ASSETS_URL } from "./data.ts";
import { addressOf } from "./links.ts";
import { type Markup, markup } from "./markup.ts";
import type { Settings } from "./settings.ts";

export const NOT_FOUND_URL = "/404.html";

/**
 * For the head of that page: makes its links start from the top of the site. The site's `url` says
 * where that should be, but a preview or a copy lies elsewhere. So a script checks, and otherwise
 * takes the nearest folder above that holds the site's icon.
 */
export function anyDepth(site: Settings): Markup {
  const address = addressOf(site, "/");
  return markup`${address && markup`<base href="${new URL(address).pathname}">`}
  <script type="module">
    const assumed = new URL(".", document.baseURI).href, folders = new Set([assumed]);
    for (let depth = 0; depth < location.pathname.split("/").length - 1; depth++) {
      folders.add(new URL("./" + "../".repeat(depth), location).href);
    }
    for (const href of folders) {
      const answer = await fetch(href + ".${ASSETS_URL}icon.svg", { method: "HEAD" }).catch(() => {});
      if (!answer?.ok) continue;
      if (href === assumed) break;
      document.head.prepend(Object.assign(document.createElement("base"), { href }));
      for (const old of document.querySelectorAll("link, img")) old.replaceWith(old.cloneNode());
      break;
    }
    for (const link of document.querySelectorAll("a[href^='#']")) {
      link.href = new URL(link.hash, location);
    }
  </script>`;
}
