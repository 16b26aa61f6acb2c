// A trail keeps to the beeline for as long as it can, and then swerves round what is in the way.
// Pulling it taut, like a string, spreads each swerve over the open ground before and after it.
import type { Trail } from "./trail.ts";

/** The direction of a step, at `3 * stepY + stepX + 4`. */
const DIRECTION_BY_STEP = Int8Array.of(7, 0, 4, 3, -1, 1, 6, 2, 5);
/** A kink in fewer steps than this is too small to see. */
const SHORTEST_LINE = 4;

/** Replaces stretches of the trail with straight lines that cost no more. */
export function straighten(trail: Trail): void {
  const steps = trail.length - 1;
  if (followLine(trail, 0, steps, false)) return void followLine(trail, 0, steps, true);
  // One pull can overshoot a corner and leave a kink in the open, which a pull back takes out.
  pull(trail, 0, 1);
  pull(trail, steps, -1);
}

function pull(trail: Trail, first: number, sense: number): void {
  for (let anchor = first, left = trail.length - 1; left >= SHORTEST_LINE;) {
    // The longest line is bracketed by doubling, and then found by halving to within a sixteenth.
    let fits = SHORTEST_LINE / 2, fails = left + 1;
    while (fails - fits > Math.max(2, fits >> 4)) {
      const span = fails > left ? Math.min(2 * fits, left) : (fits + fails) >> 1;
      if (followLine(trail, sense > 0 ? anchor : anchor - span, span, false)) fits = span;
      else fails = span;
    }
    if (fits >= SHORTEST_LINE) followLine(trail, sense > 0 ? anchor : anchor - fits, fits, true);
    anchor += sense * fits;
    left -= fits;
  }
}

/** Whether a line can replace the `span` steps after `cells[first]`. With `lay`, it does so. */
function followLine(trail: Trail, first: number, span: number, lay: boolean): boolean {
  const { cells, prices, board } = trail, { width, diagonal } = board;
  let cell = cells[first], price = prices[first];
  const end = cells[first + span], endPrice = prices[first + span];
  const spanY = ((end / width) | 0) - ((cell / width) | 0), spanX = end - cell - spanY * width;
  const across = Math.abs(spanX), down = Math.abs(spanY), turns = Math.min(across, down);
  if (span !== across + down - (diagonal ? turns : 0)) return false;

  // Bresenham's line: `turns` of the steps, evenly spread, go the less usual way.
  const alongX = spanX < 0 ? -1 : 1, alongY = spanY < 0 ? -3 : 3;
  const major = across > down ? alongX : alongY, minor = alongX + alongY - major;
  const usual = DIRECTION_BY_STEP[4 + major];
  const turn = DIRECTION_BY_STEP[4 + minor + (diagonal ? major : 0)];
  for (let step = 1, error = span >> 1; step <= span; step++) {
    let direction = usual;
    if ((error += turns) >= span) direction = turn, error -= span;
    if (((board.steps(cell) >> direction) & 1) === 0) return false;
    price -= board.price(cell, direction);
    cell += board.offsetByDirection[direction];
    if (lay) cells[first + step] = cell, prices[first + step] = price;
  }
  return price >= endPrice;
}
