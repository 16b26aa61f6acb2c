import { Command, InvalidArgumentError, Option } from "commander";
import type { Shard } from "../../site/hosts/builtin/builder.ts";
import { examples, withSiteOptions } from "../options.ts";

export const build = withSiteOptions(new Command("build"))
  .description("build DIR/content into DIR/_site")
  .option("--url <address>", "where the site is published, instead of site.url")
  .option("--no-cache", "neither read nor write DIR/_cache")
  .addOption(new Option("--frozen", "fail if wayloom.lock is out of date").conflicts("update"))
  .addOption(
    new Option("--shard <I/N>", "do only part I of N, into the cache")
      .argParser(parseShard).conflicts(["out", "update"]),
  )
  .addHelpText(
    "after",
    examples({
      "build": "build the site in this folder",
      "build atlas --out public": "build atlas/content into public",
      "build --frozen --url https://example.org/maps/": "publish from CI",
      "build --secrets --out _gm": "build the game master's site, with every secret",
      "build --shard 2/4": "do a quarter of the work, for a later build to use",
    }),
  )
  .action(async (root, { cache, shard, ...options }, command) => {
    if (shard && !cache) {
      command.error("error: --shard fills the cache, so it cannot go with --no-cache");
    }
    const url = options.url === undefined ? undefined : await checkUrl(options.url, command);
    const { SiteBuilder, report } = await import("../../site/hosts/builtin/builder.ts");
    const { usualCacheFolder } = await import("../../site/build/cache.ts");
    const { isWritable } = await import("../../site/disk.ts");
    const keepsCache = cache && (shard || isWritable(usualCacheFolder(root)));
    const cacheFolder = keepsCache ? undefined : Deno.makeTempDirSync({ prefix: "wayloom-" });
    try {
      const builder = new SiteBuilder({ ...options, root, url, cacheFolder });
      if (shard) report(await builder.fillCache(shard), "the cache");
      else report(await builder.build(), builder.out);
    } finally {
      if (cacheFolder) Deno.removeSync(cacheFolder, { recursive: true });
    }
  });

function parseShard(text: string): Shard {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(text)?.map(Number) ?? [];
  if (index >= 1 && index <= count) return { index, count };
  throw new InvalidArgumentError("Give a part and the number of parts, from 1/4 to 4/4.");
}

async function checkUrl(text: string, command: Command): Promise<string> {
  const { siteUrl } = await import("../../site/pages/settings.ts");
  return siteUrl.safeParse(text).data ??
    command.error("error: --url must be an address such as https://example.org/maps/");
}
