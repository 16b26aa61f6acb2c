// What makes a map's rivers right, judged from its map.json alone.
import assert from "node:assert/strict";

const HEIGHTS = { hills: 1, mountain: 2, snow: 2 };

export function lookAt({ width, height, legend, cells }, [x, y]) {
  const column = Math.max(0, Math.min(width - 1, Math.floor(x)));
  return legend[cells[Math.max(0, Math.min(height - 1, Math.floor(y))) * width + column]].look;
}

export function checkRivers(map) {
  const { rivers = [] } = map;
  rivers.forEach((river, index) => {
    const { points, widths, delta = [] } = river, who = `seed ${map.seed}, river ${index}`;
    checkEnd(map, river, index, who);
    checkDownhill(map, points, who);
    assert.equal(widths.length, points.length, who);
    points.slice(1).forEach(([x, y], at) => {
      const [lastX, lastY] = points[at].map(Math.floor);
      const cells = Math.abs(Math.floor(x) - lastX) + Math.abs(Math.floor(y) - lastY);
      assert.ok(cells <= 1, `${who} skips a cell at ${x}, ${y}`);
      assert.ok(widths[at + 1] >= widths[at] && widths[at] > 0, `${who} narrows at ${x}, ${y}`);
    });
    // Either end may take two points to reach the middle of its cell of water.
    assert.ok(points.slice(2, -2).every((at) => lookAt(map, at) !== "water"), `${who} is at sea`);
    for (const arm of delta) {
      assert.ok(points.some((point) => isSame(point, arm[0])), `${who} has a loose channel`);
      assert.equal(lookAt(map, arm.at(-1)), "water", `${who} has a channel that ends on land`);
    }
  });
  checkNoneCross(map, rivers.flatMap(({ points, delta = [] }) => [points, ...delta]));
}

const isSame = (a, b) => a[0] === b[0] && a[1] === b[1];

function checkEnd(map, { points, into }, index, who) {
  const end = points.at(-1), [x, y] = end;
  if (into !== null) {
    assert.ok(into < index, `${who} joins a later river`);
    assert.ok(map.rivers[into].points.some((point) => isSame(point, end)), `${who} stops short`);
    return;
  }
  const isAtEdge = Math.min(x, y, map.width - x, map.height - y) < 0.02;
  assert.ok(isAtEdge || lookAt(map, end) === "water", `${who} ends on dry land at ${end}`);
}

/** A bend may cut into the side of its valley, so each point stands for the ground around it. */
function checkDownhill(map, points, who) {
  const reach = Math.ceil(Math.sqrt(Math.sqrt(map.cells.length) / 55));
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  let ceiling = Infinity;
  for (const [x, y] of points) {
    const around = offsets.flatMap((dx) =>
      offsets.map((dy) => HEIGHTS[lookAt(map, [x + dx, y + dy])] ?? 0)
    );
    assert.ok(Math.min(...around) <= ceiling, `${who} runs uphill at ${x}, ${y}`);
    ceiling = Math.min(ceiling, Math.max(...around));
  }
}

function checkNoneCross(map, lines) {
  const side = (a, b, c) => {
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    return Math.abs(area) < 1e-9 ? 0 : Math.sign(area);
  };
  const piecesByCell = new Map();
  for (const line of lines) {
    line.slice(1).forEach((b, at) => {
      const a = line[at];
      for (const x of new Set([a[0], b[0]].map(Math.floor))) {
        for (const y of new Set([a[1], b[1]].map(Math.floor))) {
          const others = piecesByCell.get(`${x} ${y}`) ?? [];
          const crosses = others.some(([c, d]) =>
            side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
          );
          assert.ok(!crosses, `seed ${map.seed}: rivers cross at ${a}`);
          piecesByCell.set(`${x} ${y}`, [...others, [a, b]]);
        }
      }
    });
  }
}
