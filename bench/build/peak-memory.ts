// The command line, followed by the most memory that it ever held, in MiB.
import process from "node:process";
import "../../src/cli/main.ts";

console.log(process.resourceUsage().maxRSS / 1024);
