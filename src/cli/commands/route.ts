import { Command, Option } from "commander";
import { examples } from "../options.ts";
import type { RouteFlags } from "../print-routes.ts";

const addStop = (end: string, earlier: string[] = []): string[] => [...earlier, end];

export const route: Command = new Command("route")
  .description("find cheapest routes, and print a line for each: its ends, steps and cost")
  .argument("<map>", "an entry, a map.json, a Moving AI .map, or any file that `kind: file` reads")
  .option("--from <end>", "a cell such as 3,4, a place, a compass point or a terrain")
  .option("--to <end>", "where the route ends")
  .option("--via <end>", "a stop on the way; repeat it for more", addStop)
  .addOption(
    new Option("--scen <file>", "answer every query in a Moving AI scenario")
      .conflicts(["from", "to", "via", "json"]),
  )
  .option("--diagonal", "allow diagonal steps (usual for a scenario or a Moving AI map)")
  .option("--no-diagonal", "allow four-way steps only")
  .option("--json", "print the whole route, with every step, as JSON")
  .addHelpText(
    "after",
    examples({
      "route coast.md --from west --to east": "the cost across an entry's map",
      "route map.json --from 3,4 --to 40,12 --json": "every step of the way",
      "route arena.map --scen arena.map.scen": "a Moving AI benchmark",
    }),
  )
  .action(async (path: string, flags: RouteFlags) => {
    if (flags.scen === undefined && (flags.from === undefined || flags.to === undefined)) {
      route.error("error: give both --from and --to, or else --scen");
    }
    const { printRoutes } = await import("../print-routes.ts");
    await printRoutes(path, flags);
  });
