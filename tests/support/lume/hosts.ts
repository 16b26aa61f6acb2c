// The two ways to use the plugin, on a test's site.
import assert from "node:assert/strict";
import { posix } from "node:path";
import wayloom from "../../../plugins/wayloom.ts";
import lume, { logged } from "./mod.ts";

/** Sets Lume up, and quiets it. Its `build` and `update` give what was logged. */
export function hostOf(site, settings, ...plugins) {
  const host = lume({ cwd: site.root, src: "content", ...settings });
  for (const plugin of plugins) host.use(plugin);
  const [build, update] = [host.build.bind(host), host.update.bind(host)];
  return Object.assign(host, {
    build: () => logged(build),
    update: (...files) => logged(() => update(new Set(files))),
  });
}

export const guest = (options = {}) => wayloom({ jobs: 1, ...options });

/** As the `_config.ts` that `init` writes. */
export function standalone(site, options = {}, ...plugins) {
  return hostOf(site, { emptyDest: false }, ...plugins, guest({ standalone: true, ...options }));
}

export function blog(site, ...plugins) {
  return hostOf(site, { location: new URL("https://example.org/") }, ...plugins, guest());
}

/** Follows every link within the built site, which is published under `base`. */
export function assertLinksWork(site, base = "/") {
  const paths = Object.keys(site.published()).map((path) => path.replaceAll("\\", "/"));
  const links = paths.filter((path) => path.endsWith(".html")).flatMap((path) =>
    [...site.read(`_site/${path}`).matchAll(/ (?:href|src)="([^"#?]*)[^"]*"/g)]
      .filter(([, link]) => link && !/^\w+:/.test(link)).map(([, link]) => ({ path, link }))
  );
  const dead = links.filter(({ path, link }) => {
    const target = decodeURIComponent(posix.resolve(base, path, "..", link));
    return ![target, posix.join(target, "index.html")]
      .some((file) => paths.some((path) => base + path === file));
  });
  assert.ok(links.length > 0);
  assert.deepEqual(dead, []);
}
