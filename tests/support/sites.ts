import { spawn } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import process from "node:process";
import { digestOf } from "../../src/site/disk.ts";
import { type BuildOptions, SiteBuilder } from "../../src/site/hosts/builtin/builder.ts";

const MAIN = join(import.meta.dirname!, "../../src/cli/main.ts");

/** A small entry that is quick to draw. */
export function entry(seed: string | number, top = "", body = "") {
  const map = "map:\n  size: 8x6\n  theme: pixel\n  sample: |\n    ~~..\n    ~...\n    ~~..\n";
  return `---\nseed: ${seed}\n${top && `${top}\n`}${map}---\n${body}`;
}

/** An entry whose map is the file that it names. */
export function entryOfFile(source: string) {
  return `---\nmap: { kind: file, theme: pixel, source: ${source} }\n---\n`;
}

/** The digest of each file in a folder, by path. */
export function snapshot(folder: string) {
  const files = fs.readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((item) => !item.isDirectory()).map((item) => join(item.parentPath, item.name));
  return Object.fromEntries(
    files.map((file) => [relative(folder, file), digestOf(fs.readFileSync(file))]),
  );
}

/** Bundling the scripts is most of a small build, so sites start with a cache that has them. */
let firstCache: Promise<Record<string, Uint8Array>> | undefined;

async function cacheOfEmptySite() {
  using site = new TestSite({ "content/.keep": "" });
  await site.build();
  const paths = Object.keys(snapshot(site.path("_cache"))).map((path) => join("_cache", path));
  return Object.fromEntries(paths.map((path) => [path, fs.readFileSync(site.path(path))]));
}

export async function siteOf(files: Record<string, string | Uint8Array>) {
  return new TestSite({ ...await (firstCache ??= cacheOfEmptySite()), ...files });
}

/** A site in a temporary folder, which has room beside it for what lies outside the site. */
export class TestSite {
  readonly root = join(fs.mkdtempSync(join(tmpdir(), "wayloom-test-")), "site");

  constructor(files: Record<string, string | Uint8Array>) {
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  path(path: string) {
    return join(this.root, path);
  }

  write(path: string, content: string | Uint8Array) {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.writeFileSync(this.path(path), content);
  }

  read(path: string) {
    return fs.readFileSync(this.path(path), "utf8");
  }

  has(path: string) {
    return fs.existsSync(this.path(path));
  }

  remove(path: string) {
    fs.rmSync(this.path(path), { recursive: true, force: true });
  }

  published() {
    return snapshot(this.path("_site"));
  }

  async build(options: Partial<BuildOptions> = {}) {
    return await new SiteBuilder({ root: this.root, jobs: 1, quiet: true, ...options }).build();
  }

  /** What the same sources give in a folder that has never seen them. */
  async cleanBuild() {
    using clean = await siteOf({});
    const isSource = (path: string) => !/^_(site|cache)/.test(relative(this.root, path));
    fs.cpSync(this.root, clean.root, { recursive: true, filter: isSource });
    await clean.build();
    return clean.published();
  }

  /** Starts the command line in the site's folder. `shell` comes first, to set limits. */
  start(args: string[], { env = {}, shell = ":" } = {}) {
    const command = [Deno.execPath(), "run", "-A", MAIN, ...args];
    const child = spawn("sh", ["-c", `${shell}; exec "$@"`, "sh", ...command], {
      cwd: this.root,
      env: { ...process.env, ...env },
    });
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => output.stdout += chunk);
    child.stderr.on("data", (chunk) => output.stderr += chunk);
    const ended = new Promise<typeof output & { code: number | null }>((resolve) =>
      child.on("close", (code) => resolve({ ...output, code }))
    );
    return { child, ended };
  }

  run(...args: Parameters<TestSite["start"]>) {
    return this.start(...args).ended;
  }

  [Symbol.dispose]() {
    fs.rmSync(dirname(this.root), { recursive: true });
  }
}
