import { readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Large or busy, and never an input. */
const UNWATCHED = /^(\.git|node_modules|_cache|_site)$|\.wayloom-stage$/;

/** Reports the path of each change in a site's folder, but for those in `out`. Both are real paths. */
export function watchSite(root: string, out: string, onChange: (path: string) => void): Disposable {
  const isWatched = (path: string): boolean => path !== out && !UNWATCHED.test(basename(path));
  const watcherByFolder = new Map<string, Deno.FsWatcher>();

  async function watch(folder: string): Promise<void> {
    watcherByFolder.get(folder)?.close();
    const watcher = Deno.watchFs(folder, { recursive: folder !== root });
    watcherByFolder.set(folder, watcher);
    for await (const { kind, paths } of watcher) {
      if (kind === "access") continue;
      for (const path of paths.filter(isWatched)) {
        if (dirname(path) === root) watchIfFolder(path);
        onChange(path);
      }
    }
  }

  function watchIfFolder(path: string): void {
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) watch(path).catch(warn);
  }

  watch(root).catch(warn);
  readdirSync(root).map((name) => join(root, name)).filter(isWatched).forEach(watchIfFolder);
  return { [Symbol.dispose]: () => watcherByFolder.forEach((watcher) => watcher.close()) };
}

function warn({ message }: Error): void {
  console.warn(`Some changes will go unnoticed: ${message}`);
}
