// A stand-in for Lume 3.3's `Site`, with the habits that the plugin must cope with. Its YAML reads
// numbers as numbers; it only logs a file that does not load; its pages come in no order and include
// YAML files; and its writer skips a file that it has written before. It has no template language:
// layouts are modules.
import * as fs from "node:fs";
import { dirname, join, posix } from "node:path";
import { pathToFileURL } from "node:url";
import MarkdownIt from "markdown-it";
import attributes from "markdown-it-attrs";
import definitionLists from "markdown-it-deflist";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { parse } from "yaml";

const read = (file) => fs.readFileSync(file, "utf8");
const parseYaml = (text) => parse(text, { customTags: ["timestamp"] });
const parseToml = (text) => getStaticTOMLValue(parseTOML(text));
const asData = (value) => value?.constructor === Object ? value : { content: value };

function loadText(file) {
  const [, fence, head, content] =
    /^(---\w*|\+\+\+)\r?\n(.*?)^(?:---|\+\+\+)\r?\n(.*)/ms.exec(read(file)) ?? [];
  if (!fence) return { content: read(file) };
  return { ...(/toml|\+/.test(fence) ? parseToml : parseYaml)(head), content };
}

async function loadModule(file) {
  const { default: main, ...data } = await import(pathToFileURL(file).href);
  return { ...data, ...main && asData(main) };
}

const loadYaml = (file) => asData(parseYaml(read(file)) ?? {});
const DATA_LOADERS = {
  ".yml": loadYaml,
  ".yaml": loadYaml,
  ".json": loadYaml,
  ".toml": (file) => parseToml(read(file)),
  ".ts": loadModule,
};
const PAGE_LOADERS = {
  ".md": loadText,
  ".vto": loadText,
  ".yml": loadYaml,
  ".page.ts": loadModule,
};

function merge(...layers) {
  return layers.reduce((below, above) => ({
    ...below,
    ...above,
    tags: [...new Set([below.tags ?? [], above.tags ?? []].flat().map(String))],
    ...(below.metas || above.metas) && { metas: { ...below.metas, ...above.metas } },
  }));
}

export class Page {
  content;
  isCopy = false;

  constructor(public data, public src = { path: "", ext: "" }) {
    data.page = this;
  }

  get isHTML() {
    return /(\/|\.html)$/.test(this.data.url);
  }

  get outputPath() {
    return decodeURIComponent(this.data.url.replace(/\/$/, "/index.html"));
  }
}

export class StandIn {
  options;
  pages = [];
  files = [];
  fs = { entries: new Map() };
  helpers = { md: (text) => this.#engines.md(text).trim() };
  hooks = { markdownIt: (change) => change(this.#markdown) };
  #markdown = new MarkdownIt("default", { html: true }).use(attributes).use(definitionLists)
    .disable("code");
  #dataByFolder = new Map();
  #rootData = {};
  #engines = {
    md: (text) => this.#markdown.render(`${text}`),
    js: (content, data) => typeof content === "function" ? content(data, this.helpers) : content,
  };
  #listeners = [];
  #hooks = { ignore: [], page: [], preprocess: [], process: [], basename: [], scope: [], add: [] };
  #written = new Map();

  constructor(options) {
    this.options = {
      cwd: Deno.cwd(),
      src: ".",
      emptyDest: true,
      prettyUrls: true,
      includes: "_includes",
      location: new URL("http://localhost"),
      watcher: { ignore: [], include: [] },
      server: { hostname: "localhost", middlewares: [] },
      ...options,
    };
    this.#engines["page.ts"] = this.#engines.js;
    this.#rootData.search = this.search;
  }

  root = () => this.options.cwd;
  src = () => join(this.root(), this.options.src);
  dest = () => join(this.root(), "_site");
  use = (plugin) => (plugin(this), this);
  data = (key, value) => this.#rootData[key] = value;
  filter = (name, filter) => this.helpers[name] = filter;
  loadPages = ([name], { engine }) => this.#engines[name.slice(1)] = engine.render;
  ignore = (filter) => this.#hooks.ignore.push(filter);
  page = (data) => this.#hooks.page.push(data);
  add = (extensions) => this.#hooks.add.push(...extensions);
  preprocess = (...args) => this.#hooks.preprocess.push(args.at(-1));
  process = (...args) => this.#hooks.process.push(args.at(-1));
  parseBasename = (parser) => this.#hooks.basename.push(parser);
  scopedUpdates = (scope) => this.#hooks.scope.push(scope);
  addEventListener = (type, listener, options) => this.#listeners.push({ type, listener, options });

  search = {
    data: (folder) => this.#dataByFolder.get(folder),
    /** A query is empty, or one `key=value`. */
    pages: (query = "") => {
      const [key, value] = query.split("=");
      return this.pages.map(({ data }) => data)
        .filter((data) => data.page.isHTML && data.url !== "/404.html")
        .filter((data) => !key || data[key] === parseYaml(value));
    },
  };

  writer = {
    clear: () => fs.rmSync(this.dest(), { recursive: true, force: true }),
    savePages: (pages) =>
      pages.filter(({ outputPath, content }) => {
        if (this.#written.get(outputPath) === `${content}`) return false;
        this.#written.set(outputPath, `${content}`);
        fs.mkdirSync(dirname(join(this.dest(), outputPath)), { recursive: true });
        fs.writeFileSync(join(this.dest(), outputPath), content);
        return true;
      }),
    removeFiles: (paths) => {
      for (const path of paths) {
        this.#written.delete(path);
        fs.rmSync(join(this.dest(), path), { force: true });
      }
    },
  };

  getOrCreatePage(url) {
    this.pages.push(new Page({ url }));
    return this.pages.at(-1);
  }

  async build() {
    await this.#dispatch("beforeBuild");
    if (this.options.emptyDest) await this.writer.clear();
    await this.#dispatch("afterBuild", await this.#run(() => true));
  }

  async update(files = new Set()) {
    const changed = this.pages.filter(({ src }) => files.has(src.entry?.path));
    await this.writer.removeFiles(changed.map(({ outputPath }) => outputPath));
    const scope = this.#hooks.scope.find((has) => files.size > 0 && [...files].every(has));
    await this.#dispatch("afterUpdate", await this.#run(scope ?? (() => true)));
  }

  async #run(isInScope) {
    const loaded = [];
    this.files = [];
    this.fs.entries = new Map(
      fs.readdirSync(this.src(), { recursive: true }).map((path) => {
        const info = fs.existsSync(join(this.src(), path)) && Deno.statSync(join(this.src(), path));
        const entry = { path: `/${path.replaceAll("\\", "/")}`, getInfo: () => info };
        return [entry.path, entry];
      }),
    );
    await this.#loadFolder("/", merge({}, this.#rootData), loaded, isInScope);
    const root = this.#dataByFolder.get("/");
    loaded.push(...this.#hooks.page.map((data) => new Page(merge(root, data))));
    const pages = loaded.filter(({ data }) => !data.draft);
    await this.#dispatch("beforeRender", pages);
    this.pages = [];
    const groups = Map.groupBy(pages, ({ data }) => `${data.renderOrder ?? 0}`);
    for (const order of [...groups.keys()].sort()) await this.#renderGroup(groups.get(order));
    for (const page of this.pages) page.content = await this.#withLayout(page);
    this.pages = this.pages.filter(({ content }) => content);
    await this.#dispatch("afterRender", this.pages);
    for (const process of this.#hooks.process) await process([...this.pages], this.pages);
    await this.#dispatch("beforeSave");
    return await this.writer.savePages([...this.pages, ...this.files]);
  }

  async #loadFolder(folder, above, pages, isInScope) {
    const layers = [above];
    for (const [extension, load] of Object.entries(DATA_LOADERS)) {
      layers.push(await this.#load(posix.join(folder, `_data${extension}`), load) ?? {});
      const draft = await this.#load(posix.join(folder, `_data/draft${extension}`), load);
      if (draft) layers.push({ draft: draft.content });
    }
    const data = merge(...layers);
    this.#dataByFolder.set(folder, data);
    for (const name of fs.readdirSync(join(this.src(), folder)).sort().reverse()) {
      const path = posix.join(folder, name), entry = this.fs.entries.get(path);
      const { isDirectory } = entry.getInfo();
      if (!isDirectory && !isInScope(path) || /^[._]/.test(name)) continue;
      if (this.#hooks.ignore.some((isIgnored) => isIgnored(path))) continue;
      if (isDirectory) await this.#loadFolder(path, data, pages, isInScope);
      else pages.push(...await this.#loadFile(entry, data));
    }
  }

  async #loadFile(entry, folderData) {
    const ext = Object.keys(PAGE_LOADERS).find((extension) => entry.path.endsWith(extension));
    if (this.#hooks.add.includes(posix.extname(entry.path))) {
      const content = fs.readFileSync(join(this.src(), entry.path));
      this.files.push({ src: { entry }, outputPath: entry.path, content });
    }
    const own = ext && await this.#load(entry.path, PAGE_LOADERS[ext]);
    if (!own) return [];
    const src = { path: entry.path.slice(0, -ext.length), ext, entry };
    const name = posix.basename(src.path);
    const data = merge(
      folderData,
      { basename: name },
      ...this.#hooks.basename.map((it) => it(name) ?? {}),
      own,
    );
    const stem = posix.join(src.path, "..", data.basename);
    data.url ??= this.options.prettyUrls ? `${stem.replace(/\/index$/, "")}/` : `${stem}.html`;
    // There is no Git here, so "Git Last Modified" falls back on the file's time.
    if (/^git /i.test(data.date)) data.date = entry.getInfo().mtime;
    data.date = data.date
      ? new Date(data.date)
      : entry.getInfo().birthtime ?? entry.getInfo().mtime;
    return [settled(new Page(data, src))];
  }

  async #load(path, loader) {
    if (!this.fs.entries.has(path)) return;
    try {
      return await loader(join(this.src(), path));
    } catch (error) {
      console.error(`Error loading the file "${path}": ${error.message}`);
    }
  }

  async #renderGroup(group) {
    const isGenerator = ({ data }) => data.content?.constructor.name === "GeneratorFunction";
    const pages = await this.#preprocess(group.filter((page) => !isGenerator(page)));
    const generated = group.filter(isGenerator).flatMap(({ data, src }) =>
      [...data.content(data)].map((own, index) => {
        const merged = merge(data, { content: undefined }, own);
        return settled(new Page(merged, { ...src, path: `${src.path}[${index}]` }));
      })
    );
    for (const { data, src } of [...pages, ...await this.#preprocess(generated)]) {
      const engines = [data.templateEngine ?? src.ext.slice(1)].flat();
      data.children = engines
        .reduce((content, name) => this.#engines[name]?.(content, data) ?? content, data.content);
    }
  }

  async #preprocess(pages) {
    for (const preprocess of this.#hooks.preprocess) await preprocess([...pages], pages);
    this.pages.push(...pages);
    return pages;
  }

  async #withLayout({ data }) {
    if (!data.layout) return data.children;
    const { content: layout } = await loadModule(join(this.src(), "_includes", data.layout));
    return layout({ ...data, content: data.children }, this.helpers);
  }

  async #dispatch(type, pages) {
    const listeners = this.#listeners.filter((listener) => listener.type === type);
    this.#listeners = this.#listeners.filter((it) => !listeners.includes(it) || !it.options?.once);
    for (const { listener } of listeners) await listener({ pages });
  }
}

function settled(page) {
  page.data.url = encodeURI(page.data.url);
  page.data.basename = posix.parse(decodeURI(page.data.url)).name;
  return page;
}
