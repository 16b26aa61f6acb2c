// Preloaded into a command: prints, last, the milliseconds of CPU that all its threads took.
import process from "node:process";

addEventListener("unload", () => {
  const { user, system } = process.cpuUsage();
  console.log((user + system) / 1000);
});
