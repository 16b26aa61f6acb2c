import { chromium } from "playwright-core";
import { serveFile } from "../../src/site/hosts/builtin/preview.ts";
import { findProgram } from "./absent.ts";

const executablePath = findProgram("chromium");

/** Sites are served from a sub-folder, so that a link that needs the root fails. */
const PREFIX = "/under/a-folder";

/** Options for a test that needs Chromium, whose processes outlive the call that closes them. */
export const inChromium = {
  ignore: executablePath === undefined,
  sanitizeOps: false,
  sanitizeResources: false,
};

export function launchChromium() {
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Serves a built site on loopback. */
export function serveSite(folder: string) {
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    if (!new URL(request.url).pathname.startsWith(PREFIX)) return new Response("", { status: 404 });
    return serveFile(folder, new Request(request.url.replace(PREFIX, "")));
  });
  return Object.assign(server, { base: `http://127.0.0.1:${server.addr.port}${PREFIX}/` });
}

/** Serves a built site, and opens its pages in Chromium. */
export async function browse(folder: string) {
  const server = serveSite(folder), { base } = server;
  const browser = await launchChromium();
  /** Script errors, failed requests and requests to other hosts. */
  const faults: string[] = [];
  return {
    base,
    faults,
    async open(path: string, options = {}) {
      const context = await browser.newContext({
        viewport: { width: 1280, height: 900 },
        ...options,
      });
      const page = await context.newPage();
      page.setDefaultTimeout(60_000);
      page.on("pageerror", (error) => faults.push(error.message));
      context.on("response", (response) => response.ok() || faults.push(response.url()));
      context.on("request", (request) => {
        const url = request.url();
        if (url.startsWith("http") && !url.startsWith(base)) faults.push(url);
      });
      await page.goto(base + path);
      return page;
    },
    async [Symbol.asyncDispose]() {
      await browser.close();
      await server.shutdown();
    },
  };
}
