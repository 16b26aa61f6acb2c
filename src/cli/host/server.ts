import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unescape } from "node:querystring";
import { lookup } from "mrmime";
import { outputPath } from "../../site/build/links.ts";
import { isInside } from "../../site/entry/opener.ts";

/** Other names would let a web page reach the server by pointing its own domain at loopback. */
const LOOPBACK_NAME = /^(127\.0\.0\.1|(.+\.)?localhost)$/;
const NOTHING_YET =
  "<!DOCTYPE html><title>Not found</title><body>Nothing has been built here.</body>";

export function isForLoopback(request: Request): boolean {
  return LOOPBACK_NAME.test(new URL(request.url).hostname);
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
