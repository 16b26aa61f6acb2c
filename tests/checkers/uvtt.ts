// Reads a Universal VTT file as a tabletop does, and measures its walls against its own picture.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { PNG } from "pngjs";

const segmentsOf = (line) => line.slice(1).map((to, index) => [line[index], to]);
const side = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);

export function distanceTo(point, [a, b]) {
  const dx = b.x - a.x, dy = b.y - a.y;
  const along = ((point.x - a.x) * dx + (point.y - a.y) * dy) / (dx * dx + dy * dy);
  const share = Math.max(0, Math.min(1, along));
  return Math.hypot(a.x + share * dx - point.x, a.y + share * dy - point.y);
}

export function meet([a, b], [c, d]) {
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return true;
  return [[a, [c, d]], [b, [c, d]], [c, [a, b]], [d, [a, b]]]
    .some(([point, segment]) => distanceTo(point, segment) < 1e-9);
}

/** Checks every field that the importers read, and returns the picture, the walls and the doors. */
export function readUvtt(bytes) {
  const file = JSON.parse(new TextDecoder().decode(bytes));
  const { map_origin, map_size: size, pixels_per_grid: scale } = file.resolution;
  const picture = PNG.sync.read(Buffer.from(file.image, "base64"));
  assert.deepEqual([file.format, map_origin, file.lights], [0.3, { x: 0, y: 0 }, []]);
  assert.ok([size.x, size.y, scale].every(Number.isInteger));
  assert.deepEqual([picture.width, picture.height], [size.x * scale, size.y * scale]);
  const walls = file.line_of_sight.flatMap(segmentsOf);
  for (const [from, to] of walls) {
    assert.notDeepEqual(from, to);
    for (const { x, y } of [from, to]) assert.ok(x >= 0 && y >= 0 && x <= size.x && y <= size.y);
  }
  for (const { position, bounds, bounds: [from, to], rotation, closed } of file.portals) {
    assert.ok(closed === true && bounds.length === 2 && distanceTo(position, bounds) < 0.002);
    assert.ok(Math.abs(rotation - Math.atan2(to.y - from.y, to.x - from.x)) < 0.005);
  }
  const doors = file.portals.map(({ bounds }) => bounds);
  return { size, scale, picture, lines: file.line_of_sight, walls, doors };
}

/** The share of the points along some segments at which the picture is dark. */
export function shareOnInk({ picture: { width, height, data }, scale }, segments) {
  const points = segments.flatMap(([a, b]) =>
    [0.1, 0.3, 0.5, 0.7, 0.9].map((share) => [a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)])
  );
  const pixel = (value, count) => Math.min(count - 1, Math.floor(value * scale));
  const isDark = ([x, y]) => data[4 * (pixel(y, height) * width + pixel(x, width)) + 1] < 128;
  return points.filter(isDark).length / points.length;
}

/** Whether a wall stops a step from the middle of one cell to the middle of another. */
export function isStopped({ walls }, from, to) {
  const step = [from, to].map(([x, y]) => ({ x: x + 0.5, y: y + 0.5 }));
  return walls.some((wall) => meet(wall, step));
}

/** How many separate pieces the walls make. The least gap parts two, as it would let light by. */
export function countPieces({ lines }) {
  let pieces = [];
  for (const line of lines.map(segmentsOf)) {
    const touched = pieces.filter((piece) => piece.some((a) => line.some((b) => meet(a, b))));
    pieces = [...pieces.filter((piece) => !touched.includes(piece)), [...line, ...touched.flat()]];
  }
  return pieces.length;
}
