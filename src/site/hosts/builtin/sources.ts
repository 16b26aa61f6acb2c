import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../../core/errors.ts";
import { MARKDOWN_EXTENSION } from "../../build/links.ts";
import { isInside } from "../../disk.ts";

export const CONTENT = "content";

/** As in Lume. */
const IGNORED = /^[._]|^node_modules$/;

/** The site's Markdown files, by sorted path from `content/`. */
export function findSources(root: string): string[] {
  const content = join(root, CONTENT);
  if (!existsSync(content)) {
    throw new InputError(`there is no such folder. ${adviceOn(root)}`, { file: content });
  }
  const realRoot = realpathSync(root);

  function* walk(prefix: string, ancestors: readonly string[]): Generator<string> {
    const folder = realpathSync(join(content, prefix));
    if (ancestors.includes(folder)) return;
    if (!isInside(realRoot, folder)) {
      const problem = "this link leads outside the site's folder. Copy what it names in instead.";
      throw new InputError(problem, { file: join(content, prefix) });
    }
    for (const item of readdirSync(folder, { withFileTypes: true })) {
      if (IGNORED.test(item.name)) continue;
      const target = item.isSymbolicLink()
        ? statSync(join(folder, item.name), { throwIfNoEntry: false })
        : item;
      if (target?.isDirectory()) yield* walk(`${prefix}${item.name}/`, [...ancestors, folder]);
      else if (MARKDOWN_EXTENSION.test(item.name)) yield prefix + item.name;
    }
  }

  return [...walk("", [])].sort();
}

/** What someone who named a folder with no `content/` probably wants. */
function adviceOn(root: string): string {
  if (MARKDOWN_EXTENSION.test(root)) return `To draw one entry: wayloom render ${root} -o map.png`;
  if (basename(resolve(root)) === CONTENT) return `Name the folder above: ${join(root, "..")}`;
  return `To start a site here, run: wayloom init ${root}`;
}
