// Preloaded into a command: prints, last, the CPU time of all its threads and its peak memory.
import process from "node:process";
import { isMainThread } from "node:worker_threads";

if (isMainThread) {
  addEventListener("unload", () => {
    const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
    console.log(JSON.stringify({ cpu: (userCPUTime + systemCPUTime) / 1000, peak: maxRSS / 1024 }));
  });
}
