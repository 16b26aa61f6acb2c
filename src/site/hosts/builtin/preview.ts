// `wayloom serve`: a static server, a watcher, and a rebuild after each change to a source.
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { unescape } from "node:querystring";
import { setTimeout } from "node:timers/promises";
import { lookup } from "mrmime";
import { isUsersProblem } from "../../../core/errors.ts";
import { outputPath } from "../../build/links.ts";
import { isInside } from "../../disk.ts";
import { LiveReload } from "../live-reload.ts";
import { type BuildOptions, findSources, report, SiteBuilder } from "./builder.ts";

/** An editor saves a file in several steps, which should make one build. */
const SETTLE_MILLISECONDS = 40;
/** Other names would let a web page reach the server by pointing its own domain at loopback. */
const LOOPBACK_NAME = /^(127\.0\.0\.1|(.+\.)?localhost)$/;
const NOTHING_YET =
  "<!DOCTYPE html><title>Not found</title><body>Nothing has been built here.</body>";
/** Large or busy, and never an input. */
const UNWATCHED = /^(\.git|node_modules|_cache|_site)$|\.wayloom-stage$/;

/** Serves a site on loopback, and keeps it built. */
export class PreviewServer implements AsyncDisposable {
  readonly #builder: SiteBuilder;
  readonly #live = new LiveReload();
  readonly #server: Deno.HttpServer<Deno.NetAddr>;
  readonly #watcher: Disposable;
  readonly #stop = new AbortController();
  /** The builds so far, one after another. */
  #builds: Promise<void>;
  #isQueued = false;
  #problems: string | undefined;

  constructor(private readonly options: BuildOptions, port: number) {
    // This throws at once for a folder that is not a site, since no edit would mend that.
    findSources(options.root);
    this.#builder = new SiteBuilder(options);
    const address = { hostname: "127.0.0.1", port, signal: this.#stop.signal, onListen: () => {} };
    this.#server = Deno.serve(address, (request) => this.#answer(request));
    const root = realpathSync(options.root);
    this.#watcher = watchSite(root, this.#builder.realOut, () => this.#queueBuild());
    this.#builds = this.#build();
  }

  /** The site's address, once the builds under way have ended. */
  async ready(): Promise<string> {
    await this.#builds;
    return `http://127.0.0.1:${this.#server.addr.port}/`;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#watcher[Symbol.dispose]();
    this.#stop.abort();
    await Promise.all([this.#builds, this.#server.finished]);
  }

  async #answer(request: Request): Promise<Response> {
    const { hostname } = new URL(request.url);
    if (!LOOPBACK_NAME.test(hostname)) return new Response("Ask for localhost.", { status: 403 });
    await this.#builds;
    return this.#live.handle(request, () => serveFile(this.#builder.realOut, request));
  }

  #queueBuild(): void {
    if (this.#isQueued) return;
    this.#isQueued = true;
    this.#builds = this.#builds.then(() => setTimeout(SETTLE_MILLISECONDS)).then(() => {
      this.#isQueued = false;
      return this.#build();
    });
  }

  async #build(): Promise<void> {
    try {
      if (this.#builder.isUpToDate()) return;
      const summary = await this.#builder.rebuild();
      this.#problems = undefined;
      if (!this.options.quiet) report(summary, this.#builder.out);
      this.#live.reload();
    } catch (error) {
      const problems = isUsersProblem(error) ? error.message : Deno.inspect(error);
      // After a failed build, any change starts another. If the output goes to a log within the
      // site, printing the same problems again would be such a change, and so on for ever.
      if (problems === this.#problems) return;
      this.#problems = problems;
      if (!this.options.quiet) console.error(problems);
      this.#live.reload(problems);
    }
  }
}

/** Answers a request from a built site, as a static host would. */
export function serveFile(folder: string, request: Request): Response {
  const url = new URL(request.url);
  const file = join(folder, outputPath(unescape(url.pathname)));
  if (!isInside(folder, file) || !existsSync(file)) {
    const page = join(folder, "404.html");
    return respond(existsSync(page) ? readFileSync(page) : NOTHING_YET, page, 404);
  }
  if (!statSync(file).isDirectory()) return respond(readFileSync(file), file, 200);
  url.pathname += "/";
  return Response.redirect(url);
}

function respond(body: BodyInit, file: string, status: number): Response {
  const type = lookup(file) ?? "application/octet-stream";
  const charset = type.startsWith("text/") ? "; charset=utf-8" : "";
  return new Response(body, {
    status,
    headers: { "content-type": type + charset, "cache-control": "no-store" },
  });
}

/** Reports each change in a site's folder, but for those in `out`. Both are real paths. */
function watchSite(root: string, out: string, onChange: () => void): Disposable {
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
        onChange();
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
