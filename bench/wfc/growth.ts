import { race, verdict } from "../race.ts";

const SMALL_SIDE = 128, SMALL_MAPS = 32;

/** Compares the time per cell at some large sizes with that at 128². */
export async function growth(
  what: string,
  sides: number[],
  make: (side: number, seed: number) => unknown,
): Promise<void> {
  const microsecondsPerCell = async (side: number, maps: number): Promise<number> => {
    const { job } = await race({ job: (seed) => void make(side, seed) }, maps);
    const time = 1000 * job.milliseconds / (side * side);
    console.log(`${what}: ${time.toFixed(2)} µs a cell at ${side}²`);
    return time;
  };
  make(SMALL_SIDE, 0);
  const small = await microsecondsPerCell(SMALL_SIDE, SMALL_MAPS);
  for (const side of sides) {
    const ratio = await microsecondsPerCell(side, 1) / small;
    verdict(`${what} at ${side}², time per cell over that at 128²`, ratio, { atMost: 1.5 });
  }
}
