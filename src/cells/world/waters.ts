// Tells the sea from lakes.
import type { Ground } from "../../art/ground.ts";
import { cellsBySide } from "../../grid/directions.ts";
import { findRegions } from "../../grid/regions.ts";

export const LAND = 0, LAKE = 1, SEA = 2;

/** Water that covers this much of a map is a sea. Where it meets the edge, far less is enough. */
const LEAST_SEA = 0.08, LEAST_SEA_AT_EDGE = 0.015;

/** For each cell, `LAND`, `LAKE` or `SEA`. */
export function watersOf(ground: Ground): Uint8Array {
  const { cells, legend } = ground;
  const regions = findRegions(ground, legend.map(({ look }) => look === "water"));
  const atEdge = new Set(cellsBySide(ground).flat().map((cell) => regions.regionByCell[cell]));
  const waters = new Uint8Array(cells.length);
  for (let region = 0; region < regions.count; region++) {
    const least = (atEdge.has(region) ? LEAST_SEA_AT_EDGE : LEAST_SEA) * cells.length;
    const own = regions.cellsOf(region), water = own.length >= least ? SEA : LAKE;
    for (let at = 0; at < own.length; at++) waters[own[at]] = water;
  }
  return waters;
}
