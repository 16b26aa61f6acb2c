// The parts of Lume 3 that the plugin uses. Lume is not on npm, so its own types are out of reach.

// deno-lint-ignore no-explicit-any -- as in Lume, where a page's data may hold anything
export type Data = Record<string | symbol, any>;

export interface LumePage {
  /** The `path` of a generator's page ends in its index, such as [3]. */
  src: { path: string; ext: string; entry?: { path: string; getInfo(): Deno.FileInfo } };
  data: Data;
  content: string | Uint8Array | undefined;
  isCopy: boolean;
  readonly isHTML: boolean;
  /** Decoded, from "/". */
  readonly outputPath: string;
}

interface Markdown {
  core: {
    ruler: { after(at: string, name: string, rule: (state: { src: string }) => void): void };
  };
}

export interface LumeSite {
  options: {
    includes: string;
    location: URL;
    watcher: { ignore: (string | ((path: string) => boolean))[]; include: string[] };
    server: { hostname: string; middlewares: unknown[] };
  };
  hooks: { markdownIt(change: (markdown: Markdown) => void): void };
  pages: LumePage[];
  files: Pick<LumePage, "src" | "outputPath">[];
  fs: { entries: Map<string, unknown> };
  search: { data(path: string): Data | undefined };
  root(): string;
  src(): string;
  dest(): string;
  ignore(filter: (path: string) => boolean): unknown;
  loadPages(extensions: string[], options: Data): unknown;
  page(data: Data): unknown;
  filter(
    name: string,
    filter: (this: { data?: Data } | void, ...args: string[]) => string,
  ): unknown;
  preprocess(processor: (pages: LumePage[], allPages: LumePage[]) => Promise<void>): unknown;
  process(processor: () => Promise<void>): unknown;
  getOrCreatePage(url: string): Promise<LumePage>;
  addEventListener(type: string, listener: (event: Data) => unknown, options?: Data): unknown;
}
