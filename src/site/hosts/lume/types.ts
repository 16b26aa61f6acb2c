// The parts of Lume 3 that the plugin uses. Lume is not on npm, so its own types are out of reach.

export type Data = Record<string, unknown>;

export interface Page {
  src: { entry?: { path: string } };
  data: Data;
  content: string | Uint8Array | undefined;
  /** Decoded, from "/". */
  readonly outputPath: string;
}

export type Loader = (path: string) => Promise<Data>;

export interface Engine {
  render(content: unknown, data?: Data): string;
  deleteCache(): void;
  addHelper(): void;
}

/** Template engines that know the page give its data as `this.data`. */
export type Filter = (this: { data?: Data } | void, ...values: string[]) => string;

export interface Site {
  options: {
    emptyDest: boolean;
    includes: string;
    location: URL;
    watcher: { ignore: (string | ((path: string) => boolean))[]; include: string[] };
    server: { hostname: string; middlewares: unknown[] };
  };
  pages: Page[];
  files: Pick<Page, "src" | "outputPath">[];
  fs: { entries: Map<string, unknown> };
  /** What each folder's `_data` says. */
  source: { data: Map<string, Data> };
  formats: { get(extension: string): { loader?: Loader } | undefined };
  /** What `scopedUpdates` was given. */
  scopes: { scopes: Set<unknown> };
  writer: { removeFiles(paths: string[]): Promise<void> };
  root(): string;
  src(): string;
  dest(): string;
  clear(): Promise<void>;
  loadPages(extensions: string[], options: { engine: Engine }): unknown;
  page(data: Data): unknown;
  filter(name: string, filter: Filter): unknown;
  getOrCreatePage(url: string): Promise<Page>;
  addEventListener(type: PagesEvent, listener: (event: { pages: Page[] }) => unknown): unknown;
  addEventListener(type: PlainEvent, listener: () => unknown): unknown;
}

type PlainEvent = "beforeUpdate" | "afterRender" | "beforeSave";

/** The first lists every page, and the others those that were written. */
type PagesEvent = "beforeRender" | "afterBuild" | "afterUpdate";
