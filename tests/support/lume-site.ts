// A stand-in for Lume 3.3's `Site`, with the habits that the plugin must cope with: its YAML reads
// numbers as numbers, it drops a page that does not load, its pages come in no order and include
// YAML files, and its writer skips a file that it has written before.
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "yaml";
import { markdown } from "../../src/site/build/markdown.ts";
import type { Data, Engine, Filter, Page, Site } from "../../src/site/hosts/lume/types.ts";
import { snapshot } from "./sites.ts";

class LumePage implements Page {
  content: Page["content"];

  constructor(readonly data: Data, readonly src: Page["src"] = {}) {
    data.page = this;
  }

  get outputPath() {
    return String(this.data.url).replace(/\/$/, "/index.html");
  }
}

async function loadText(path: string): Promise<Data> {
  const text = await fs.promises.readFile(path, "utf8");
  const [, frontMatter = "", content = text] = /^---\n(.*?)^---\n(.*)/ms.exec(text) ?? [];
  return { ...parse(frontMatter), content };
}

export class LumeSite implements Site {
  options;
  pages: Page[] = [];
  files = [];
  scopes = { scopes: new Set<(path: string) => boolean>() };
  isDryRun = false;
  fs = { entries: new Map<string, unknown>() };
  /** What the site's `_data` gives every page. */
  data: Data = {};
  source = { data: new Map([["/", this.data]]) };
  /** Stands for the template engines, by path from `_includes`. */
  layouts: Record<string, (data: Data) => string> = {};
  filters: Record<string, Filter> = {};
  #markdown = { loader: loadText };
  #engines: Record<string, Engine["render"]> = { md: (text) => markdown.render(String(text)) };
  #generators: Data[] = [];
  #listeners: [string, (event: { pages: Page[] }) => unknown][] = [];
  #written = new Map<string, unknown>();

  constructor(readonly folder: string, emptyDest = true) {
    this.options = {
      emptyDest,
      includes: "_includes",
      location: new URL("http://localhost"),
      watcher: { ignore: [], include: [] },
      server: { hostname: "localhost", middlewares: [] },
    };
  }

  root = () => this.folder;
  src = () => join(this.folder, "content");
  dest = () => join(this.folder, "_site");
  formats = { get: (extension: string) => extension === ".md" ? this.#markdown : undefined };
  clear = () => fs.promises.rm(this.dest(), { recursive: true, force: true });
  page = (data: Data) => this.#generators.push(data);
  filter: Site["filter"] = (name, filter) => this.filters[name] = filter;
  loadPages: Site["loadPages"] = ([name], { engine }) =>
    this.#engines[name.slice(1)] = engine.render;

  writer = {
    removeFiles: async (paths: string[]) => {
      for (const path of paths) this.#written.delete(path);
      await Promise.all(paths.map((path) => fs.promises.rm(join(this.dest(), path))));
    },
  };

  addEventListener(type: string, listener: (event: { pages: Page[] }) => unknown) {
    this.#listeners.push([type, listener]);
  }

  getOrCreatePage(url: string) {
    this.pages.push(new LumePage({ url }));
    return Promise.resolve(this.pages.at(-1)!);
  }

  /** A first build, or with "afterUpdate" one under `--serve`. */
  async build(lastEvent = "afterBuild") {
    if (this.options.emptyDest && lastEvent === "afterBuild") await this.clear();
    if (lastEvent === "afterUpdate") await this.#dispatch("beforeUpdate");
    const isInScope = (page: Page) =>
      this.scopes.scopes.values().every((has) => has(page.src.entry!.path));
    const pages = (await this.#load()).filter(isInScope);
    await this.#dispatch("beforeRender", pages);
    this.pages = pages;
    for (const page of pages) this.#render(page);
    const generated = this.#generators.flatMap(({ content }) => [...(content as () => Data[])()])
      .map((data) => this.#render(new LumePage({ ...this.data, ...data })));
    this.pages.push(...generated);
    await this.#dispatch("afterRender");
    await this.#dispatch("beforeSave");
    const saved = this.isDryRun ? [] : this.pages;
    for (const page of saved) this.#save(page);
    await this.#dispatch(lastEvent, saved);
  }

  async #load() {
    const paths = Object.keys(snapshot(this.src())).map((path) => `/${path}`).sort().reverse();
    const includes = Object.keys(this.layouts).map((path) => `/_includes/${path}`);
    this.fs.entries = new Map([...paths, ...includes].map((path) => [path, {}]));
    const pages: Page[] = [];
    for (const path of paths.filter((path) => /^[^_]*\.(md|yml)$/.test(path))) {
      const data = await this.#markdown.loader(join(this.src(), path)).catch(() => undefined);
      const url = path.replace(/(\/index)?\.\w+$/, "/");
      if (data && !data.draft) {
        pages.push(new LumePage({ url, ...this.data, ...data }, { entry: { path } }));
      }
    }
    return pages;
  }

  #render(page: Page) {
    const engines = (page.data.templateEngine ?? ["md"]) as string[];
    const content = engines.reduce(
      (content, name) => this.#engines[name](content, page.data),
      page.data.content,
    );
    const layout = this.layouts[page.data.layout as string];
    page.content = layout ? layout({ ...page.data, content }) : content as Page["content"];
    return page;
  }

  #save({ outputPath, content }: Page) {
    if (this.#written.get(outputPath) === String(content)) return;
    this.#written.set(outputPath, String(content));
    fs.mkdirSync(dirname(join(this.dest(), outputPath)), { recursive: true });
    fs.writeFileSync(join(this.dest(), outputPath), content!);
  }

  async #dispatch(type: string, pages: Page[] = []) {
    for (const [wanted, listener] of this.#listeners) {
      if (wanted === type) await listener({ pages });
    }
  }
}
