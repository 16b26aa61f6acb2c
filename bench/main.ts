// `deno task bench [SUITE…]`. Each suite runs in a process of its own, so that one suite's heap and
// compiled code cannot colour the next one's figures.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";

const folder = join(import.meta.dirname!, "suites");
const suites = readdirSync(folder).map((file) => file.replace(/\.ts$/, "")).sort();
if (Deno.args.some((name) => !suites.includes(name))) {
  console.error(`The suites are: ${suites.join(", ")}.`);
  Deno.exit(2);
}

console.log(`Deno ${Deno.version.deno} on ${cpus().length} cores of ${cpus()[0].model}`);
for (const suite of Deno.args.length > 0 ? Deno.args : suites) {
  console.log(`\n# ${suite}\n`);
  const script = join(folder, `${suite}.ts`);
  const { status } = spawnSync(Deno.execPath(), ["run", "-A", script], { stdio: "inherit" });
  if (status !== 0) Deno.exitCode = 1;
}
