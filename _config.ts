import lume from "lume/mod.ts";
import { log } from "lume/core/utils/log.ts";
import wayloom from "./plugins/wayloom.ts";

// Wayloom removes its own stale files, and no others.
const site = lume({ src: "content", emptyDest: false });

// Lume only logs a broken layout, and would publish the site without its pages.
site.addEventListener("beforeSave", () => {
  if (!log.hasErrors) return;
  log.output();
  throw new Error("Nothing was published.");
});

site.use(wayloom({ standalone: true }));

export default site;
