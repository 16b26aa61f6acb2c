// Spaghetti mazes have no runnable peer, so growing one is timed against rasterizing it.
// Parts: `raster`, `scaling`, `sweep`, `waste`.
import process from "node:process";
import { Resvg } from "@resvg/resvg-js";
import { DIFFICULTIES, type Difficulty } from "../../src/engines/difficulty.ts";
import { growSpaghetti, type SpaghettiMaze } from "../../src/engines/spaghetti/mod.ts";
import { speckleOf } from "../../src/engines/spaghetti/tips.ts";
import { checkSpaghetti, whorlDepthOf } from "../../tests/checkers/spaghetti.ts";
import { type Outcome, race, verdict } from "../race.ts";

function mazeOf(
  seed: number,
  width: number,
  height: number,
  difficulty?: Difficulty,
): SpaghettiMaze {
  return growSpaghetti({ seed: String(seed), width, height, difficulty });
}

/** The walls alone, as one plain stroked path. */
function svgOf({ width, height, walls }: SpaghettiMaze): string {
  const d = walls.map(({ root, curve }, index) =>
    `${root === index - 1 ? "" : `M${curve.slice(0, 2)}`}C${curve.slice(2)}`
  ).join("");
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">` +
    `<path d="${d}" fill="none" stroke="#000" stroke-width="0.16"/></svg>`;
}

/** Pixels only: no fonts are loaded and no PNG is written. */
function rasterize(svg: string): void {
  new Resvg(svg, { fitTo: { mode: "width", value: 1600 }, font: { loadSystemFonts: false } })
    .render();
}

function cpuTimeOf(job: () => unknown): Outcome {
  const start = process.cpuUsage();
  job();
  const { user, system } = process.cpuUsage(start);
  return { milliseconds: (user + system) / 1000, finished: true };
}

async function raster(): Promise<void> {
  const rounds = 30;
  // The compiler's threads would count as CPU time.
  for (let seed = 1; seed <= rounds; seed++) mazeOf(-seed, 60, 45);
  for (const difficulty of DIFFICULTIES) {
    const svgs = Array.from(
      { length: rounds },
      (_, seed) => svgOf(mazeOf(seed, 60, 45, difficulty)),
    );
    const { wayloom, resvg } = await race({
      wayloom: (seed) => cpuTimeOf(() => mazeOf(seed, 60, 45, difficulty)),
      resvg: (seed) => cpuTimeOf(() => rasterize(svgs[seed])),
    }, rounds);
    console.log(
      `60×45 ${difficulty}: ${wayloom.milliseconds.toFixed(1)} ms to grow and solve, ${
        resvg.milliseconds.toFixed(1)
      } ms to rasterize`,
    );
    const ratio = wayloom.milliseconds / resvg.milliseconds;
    if (difficulty === "medium") verdict("medium, growing over rasterizing", ratio, { atMost: 1 });
  }
}

async function scaling(): Promise<void> {
  const rounds = 4, smallPerRound = 30, walls = { small: 0, large: 0 };
  for (let seed = 0; seed < smallPerRound; seed++) mazeOf(-seed, 60, 45);
  const { small, large } = await race({
    small: (round) => {
      for (let index = 0; index < smallPerRound; index++) {
        walls.small += mazeOf(round * smallPerRound + index, 60, 45).walls.length;
      }
    },
    large: (round) => void (walls.large += mazeOf(round, 500, 375).walls.length),
  }, rounds);
  const smallEach = 1000 * small.milliseconds * rounds / walls.small;
  const largeEach = 1000 * large.milliseconds * rounds / walls.large;
  console.log(
    `${smallEach.toFixed(1)} µs a wall at 60×45; ${
      largeEach.toFixed(1)
    } µs at 500×375, which takes ${large.milliseconds.toFixed(0)} ms`,
  );
  verdict("time per wall, 500×375 over 60×45", largeEach / smallEach, { atMost: 1.5 });
}

/** Puts more and larger mazes through the tests' checker than the tests have time for. */
function sweep(): void {
  const mazes = DIFFICULTIES.flatMap((difficulty) =>
    Array.from(
      { length: 100 },
      (_, seed) => checkSpaghetti(mazeOf(seed, 40 + seed % 50, 30 + seed % 31, difficulty)),
    )
  );
  mazes.push(checkSpaghetti(mazeOf(0, 250, 200)));
  const all = (figure: keyof typeof mazes[0]): number[] => mazes.map((maze) => maze[figure]);
  verdict("narrowest passage", Math.min(...all("narrowest")), { atLeast: 1 });
  verdict("widest empty circle", Math.max(...all("widestCircle")), { atMost: 1.75 });
  verdict("share of thorns", Math.max(...all("thornShare")), { atMost: 0.15 });
  verdict("solution's distance from walls", Math.min(...all("clearance")), { atLeast: 0.4 });
  verdict("solution's share by the border", Math.max(...all("borderShare")), { atMost: 0.3 });
}

function waste(): void {
  for (const difficulty of DIFFICULTIES) {
    const mazes = Array.from({ length: 30 }, (_, seed) => mazeOf(100 + seed, 60, 45, difficulty));
    const wastes = mazes.map(({ stats }) => 100 * stats.waste!);
    const mean = wastes.reduce((sum, value) => sum + value) / wastes.length;
    const figures = [Math.min(...wastes), mean, Math.max(...wastes)].map((it) => it.toFixed(1));
    console.log(`${difficulty}: least, mean and most waste ${figures.join(", ")}%`);
    if (difficulty !== "hard") continue;
    verdict("hard, mean waste in per cent", mean, { atLeast: 25 });
    const entered = mazes.filter((maze) => whorlDepthOf(maze, speckleOf(maze)) > 0.7);
    verdict("hard, share that go into a whorl's eye", entered.length / mazes.length, {
      atLeast: 0.9,
    });
  }
}

for (const part of [raster, scaling, sweep, waste]) {
  if (Deno.args.length === 0 || Deno.args.includes(part.name)) await part();
}
