// A native peer is any command, given in WAYLOOM_WFC_PEER, that answers each line on its standard
// input with one line on its standard output. Fields are separated by spaces, and flags are 0 or 1.
//
//   overlapping WIDTH HEIGHT WRAP SEED N POSES SAMPLE_WRAP GROUND SAMPLE_WIDTH SAMPLE_HEIGHT CELL…
//   tiled WIDTH HEIGHT WRAP SEED TILES WEIGHT… RIGHT_PAIRS (LEFT RIGHT)… DOWN_PAIRS (TOP BOTTOM)…
//
// POSES is 1, 2 or 8, as in mxgmn's `symmetry`. The answer is the milliseconds that one attempt
// took, set-up included and parsing left out, and then the map's cells if the attempt finished.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Case } from "../../tests/support/wfc-corpus.ts";
import { type Attempt, type Peer, POSES } from "./peer.ts";

export function startNativePeer(command: string): Peer & Disposable {
  const child = spawn(command, { shell: true, stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    async attempt(task: Case, seed: number): Promise<Attempt> {
      child.stdin.write(`${requestOf(task, seed).join(" ")}\n`);
      const { done, value } = await answers.next();
      if (done) throw new Error(`${command} stopped without answering.`);
      const [milliseconds, ...cells] = value.trim().split(" ").map(Number);
      return { milliseconds, cells: cells.length > 0 ? cells : undefined };
    },
    [Symbol.dispose]: () => void child.stdin.end(),
  };
}

function requestOf(task: Case, seed: number): (string | number)[] {
  const map = [task.size, task.size, Number(task.wrap), seed];
  if ("sample" in task) {
    const { sample: { width, height, cells }, learning: { n, symmetry, sampleWrap, ground } } =
      task;
    const learning = [n, POSES[symmetry], Number(sampleWrap), Number(ground)];
    return ["overlapping", ...map, ...learning, width, height, ...cells];
  }
  const { weights, right, down } = task.rules;
  return [
    "tiled",
    ...map,
    ...[weights, right, down].flatMap((list) => [list.length, ...list.flat()]),
  ];
}
