import { dirname, join, relative } from "node:path";
import process from "node:process";
import { InputError } from "../../core/errors.ts";
import type { Digest } from "../build/digest.ts";
import { portablePath } from "../build/disk.ts";
import { LiveReload } from "../build/live-reload.ts";
import { LOCK_NAME } from "../build/lock.ts";
import { Pipeline, type PipelineOptions, type Run } from "../build/pipeline.ts";
import type { PlanOptions } from "../build/plan.ts";
import { Edition } from "./edition.ts";
import { isOurs, sourceOf } from "./loading.ts";
import type { Data, Page, Site } from "./types.ts";

/** Carries a Lume site through the pipeline, build after build. */
export class Adapter {
  readonly live: LiveReload = new LiveReload();
  edition!: Edition;
  readonly #pipeline: Pipeline;
  #saveLock?: () => void;
  #bytesByDigest = new Map<Digest, Uint8Array>();

  constructor(
    private readonly site: Site,
    private readonly options: PlanOptions & Pick<PipelineOptions, "jobs" | "update" | "frozen">,
  ) {
    const root = relative(process.cwd(), site.root()) || ".";
    this.#pipeline = new Pipeline({ ...options, root, content: portablePath(root, site.src()) });
    site.options.watcher.ignore.push((path) => path.includes(`/${LOCK_NAME}`));
  }

  /** Makes the maps of the pages that Lume has loaded, and takes the drafts out of the list. */
  async prepare(pages: Page[]): Promise<void> {
    const { location } = this.site.options;
    const run = await this.#pipeline.run(pages.filter(isOurs).map(sourceOf).sort(), {
      hostData: this.options.isGuest ? this.site.source.data.get("/") : undefined,
      drafts: /^(true|1|on)$/i.test(process.env.LUME_DRAFTS ?? ""),
      url: location.hostname === "localhost" ? undefined : location.href.replace(/\/*$/, "/"),
    });
    this.#saveLock = this.#pipeline.checkLock(run);
    for (const warning of this.#pipeline.warningsOf(run)) console.warn(warning);
    this.#watchFilesOutside(run);
    this.edition = new Edition(this.site, this.#pipeline, run, this.options);
    this.edition.adopt(pages);
  }

  generate(): Data[] {
    const earlier = this.#bytesByDigest;
    const current = this.#bytesByDigest = new Map<Digest, Uint8Array>();
    return [...this.edition.generate((digest) => {
      current.set(
        digest,
        current.get(digest) ?? earlier.get(digest) ?? this.#pipeline.load(digest),
      );
      return current.get(digest)!;
    })];
  }

  /** Called once Lume has written the site. */
  finish(): void {
    this.#saveLock?.();
    if (this.live.hasProblems) this.live.reload();
  }

  sweep(): void {
    this.#pipeline.sweep();
  }

  /** Stops the build, with the user's problems in open pages and no stack trace. */
  fail(error: unknown): never {
    if (!(error instanceof InputError)) throw error;
    this.live.reload(error.message);
    throw Object.assign(new Error(error.message), { stack: `Error: ${error.message}` });
  }

  /** Lume watches only its source folder, and entries may name files beside it. */
  #watchFilesOutside({ madeBySource }: Run): void {
    const { include } = this.site.options.watcher;
    for (const { reads } of madeBySource.values()) {
      for (const path of Object.keys(reads).filter((path) => reads[path])) {
        const folder = dirname(join(this.site.root(), path));
        if (!folder.startsWith(join(this.site.src())) && !include.includes(folder)) {
          include.push(folder);
        }
      }
    }
  }
}
