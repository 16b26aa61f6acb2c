import { Command } from "commander";
import { examples, wholeNumber, withSiteOptions } from "../options.ts";

const USUAL_PORT = 3000;

export const serve = withSiteOptions(new Command("serve"))
  .description("build a site, browse it on this computer, and see each edit at once")
  .option(
    "-p, --port <n>",
    `the port (default: ${USUAL_PORT}, or a free one if that is taken)`,
    wholeNumber(0, 65535),
  )
  .addHelpText(
    "after",
    examples({
      "serve": "serve the site in this folder",
      "serve atlas --drafts --port 8080": "with its drafts, on another port",
    }),
  )
  .action(async (root, { port, ...options }) => {
    const { PreviewServer } = await import("../../site/hosts/builtin/preview.ts");
    const start = (port: number): InstanceType<typeof PreviewServer> =>
      new PreviewServer({ ...options, root }, port);
    let preview;
    try {
      preview = start(port ?? USUAL_PORT);
    } catch (error) {
      if (port !== undefined || !(error instanceof Deno.errors.AddrInUse)) throw error;
      preview = start(0);
    }
    console.log(`Serving ${await preview.ready()} (Ctrl+C stops)`);
  });
