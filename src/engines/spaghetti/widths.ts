// How wide the walls of a picture maze are, so that from a distance their ink is the picture.
import { clamp, lerp } from "../../core/math.ts";
import type { Raster } from "../../grid/raster.ts";
import { type Beads, NEAR_STEPS, NONE } from "./beads.ts";
import { blurBy, lookUp, PIXELS_PER_UNIT } from "./picture.ts";

/** A width for each bead: for dark walls on light paper, and for light walls on dark. */
export interface BeadWidths {
  dark: Float32Array;
  light: Float32Array;
}

export const THINNEST_WALL = 0.12;
export const WIDEST_WALL = 1.3;
/** An even frame looks better than one that takes part in the picture. */
const OUTER_WALL = 0.3;
/** What stays clear of a passage: 0.45, and enough over for the curves between the beads. */
const CLEAR = 0.54, CLEAR_BY_FORK = 0.45;
/** The fraction of the paper that is ink where the picture is white, and what black adds to that. */
const WHITE = 0.07, FULL_INK = 0.5;
/** Sharpening brings out lines that are finer than the walls' spacing. Less of it shows from afar. */
const SHARPENING = 1.2, LASTING_SHARPENING = 0.4, SHARPENING_BLUR = 1.5;
/** The eye takes 50% ink for a darker grey than 50% in a picture, so middle tones get less. */
const CURVE = 0.15;
/** The ink is compared with the picture at this blur, and put right so many times. */
const VIEWING_BLUR = 1.2, CORRECTIONS = 3;

export function widthsOf(beads: Beads, darkness: Raster, spacing: number): BeadWidths {
  const room = roomOf(beads);
  const lightness = { ...darkness, cells: darkness.cells.map((it) => 1 - it) };
  return {
    dark: matchTone(beads, darkness, room, spacing),
    light: matchTone(beads, lightness, room, spacing),
  };
}

/** How wide each bead may be. It keeps to its own half of a passage, so the middle stays clear. */
function roomOf(beads: Beads): Float32Array {
  const room = new Float32Array(beads.count).fill(WIDEST_WALL);
  for (let bead = 0; bead < beads.count; bead++) {
    const count = beads.bins.gather(beads.x[bead], beads.y[bead], WIDEST_WALL + CLEAR, bead + 1);
    for (let index = 0; index < count; index++) {
      const other = beads.bins.found[index];
      // The crook of a fork may fill with ink, and the passage opens gradually from there.
      const steps = beads.stepsBetween(bead, other);
      if (steps < NEAR_STEPS - 1) continue;
      const clear = steps < NEAR_STEPS ? CLEAR_BY_FORK : CLEAR;
      const most = Math.max(THINNEST_WALL, beads.distance(bead, other) - clear);
      room[bead] = Math.min(room[bead], most);
      room[other] = Math.min(room[other], most);
    }
  }
  // A wall narrows gradually to a tight place, or it would look knotted.
  for (let pass = 0; pass < 2; pass++) {
    smoothAlong(beads, room).forEach((mean, bead) => room[bead] = Math.min(room[bead], mean));
  }
  return room;
}

/**
 * Starts from the tone under each bead. That leaves blotches where walls crowd, part or have no
 * room, so the ink is then blurred like the picture, and each bead makes up the difference.
 */
function matchTone(beads: Beads, tone: Raster, room: Float32Array, spacing: number): Float32Array {
  const { x, y } = beads, surround = blurBy(tone, SHARPENING_BLUR);
  const wanted = inkFor(tone, surround, SHARPENING);
  const seen = blurBy(inkFor(tone, surround, LASTING_SHARPENING), VIEWING_BLUR);
  const fit = (widths: Float32Array): Float32Array =>
    smoothAlong(beads, widths).map((width, bead) => clamp(width, THINNEST_WALL, room[bead]))
      .fill(OUTER_WALL, 0, beads.outerCount);
  let widths = fit(room.map((_, at) => THINNEST_WALL + spacing * lookUp(wanted, x[at], y[at])));
  for (let round = 0; round < CORRECTIONS; round++) {
    const ink = blurBy(inkOf(beads, widths, tone), VIEWING_BLUR);
    widths = fit(
      widths.map((width, bead) =>
        width + spacing * (WHITE + lookUp(seen, x[bead], y[bead]) - lookUp(ink, x[bead], y[bead]))
      ),
    );
  }
  return widths;
}

/** The ink that a tone calls for, once it is sharpened against its blurred `surround`. */
function inkFor(tone: Raster, surround: Raster, sharpening: number): Raster {
  const cells = tone.cells.map((value, pixel) => {
    const sharp = clamp(value + sharpening * (value - surround.cells[pixel]), 0, 1.3);
    return FULL_INK * lerp(sharp, sharp * sharp, CURVE);
  });
  return { ...tone, cells };
}

/** The fraction of each pixel that the walls cover. */
function inkOf(beads: Beads, widths: Float32Array, { width, height }: Raster): Raster {
  const cells = new Float32Array(width * height);
  widths.forEach((wallWidth, bead) => {
    const column = clamp(Math.floor(beads.x[bead] * PIXELS_PER_UNIT), 0, width - 1);
    const row = clamp(Math.floor(beads.y[bead] * PIXELS_PER_UNIT), 0, height - 1);
    const length = beads.parent[bead] === NONE ? 0 : beads.distance(bead, beads.parent[bead]);
    // Half of the outer wall lies outside the picture.
    const area = wallWidth * length * (bead < beads.outerCount ? 0.5 : 1);
    cells[row * width + column] += area * PIXELS_PER_UNIT * PIXELS_PER_UNIT;
  });
  return { width, height, cells };
}

/** Moves each bead's value part of the way to those of its neighbours on the wall. */
function smoothAlong({ parent, next }: Beads, values: Float32Array): Float32Array {
  const or = (bead: number, value: number): number => bead === NONE ? value : values[bead];
  return values.map((value, bead) =>
    (or(parent[bead], value) + 2 * value + or(next[bead], value)) / 4
  );
}
