// Measures the ground of a world from its cells and their looks alone.

interface World {
  width: number;
  height: number;
  cells: number[];
  legend: { look?: string }[];
}

function neighboursOf({ width, height }: World, cell: number): number[] {
  const x = cell % width, y = Math.floor(cell / width);
  return [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]
    .filter(([x, y]) => x >= 0 && y >= 0 && x < width && y < height)
    .map(([x, y]) => y * width + x);
}

/** The groups of cells that touch side by side and have one key. A key of `false` is in none. */
export function groupsOf(map: World, keyOf: (cell: number) => number | boolean): number[][] {
  const seen = new Set<number>(), groups = [];
  for (const first of map.cells.keys()) {
    if (seen.has(first) || keyOf(first) === false) continue;
    const group = new Set([first]);
    for (const cell of group) {
      seen.add(cell);
      for (const next of neighboursOf(map, cell)) if (keyOf(next) === keyOf(first)) group.add(next);
    }
    groups.push([...group]);
  }
  return groups.sort((a, b) => b.length - a.length);
}

/** The length of a group over its width, as if it were a rectangle of that area and diameter. */
function elongationOf(map: World, group: number[]): number {
  const members = new Set(group);
  const farthestFrom = (start: number): [cell: number, steps: number] => {
    const stepsByCell = new Map([[start, 1]]);
    for (const [cell, steps] of stepsByCell) {
      for (const next of neighboursOf(map, cell)) {
        if (members.has(next) && !stepsByCell.has(next)) stepsByCell.set(next, steps + 1);
      }
    }
    return [...stepsByCell].at(-1)!;
  };
  // Steps along the grid overstate a slanting length by 4 / π on average.
  const length = farthestFrom(farthestFrom(group[0])[0])[1] * Math.PI / 4;
  return length * length / group.length;
}

export function measureGround(map: World) {
  const has = (...looks: string[]) => (cell: number) =>
    looks.includes(map.legend[map.cells[cell]].look ?? "");
  const isLand = (cell: number) => !has("water")(cell);
  const land = [...map.cells.keys()].filter(isLand);
  const isSpeck = (group: number[]) => group.length < 4;
  const patches = groupsOf(map, (cell) => isLand(cell) && map.cells[cell]);
  const ranges = groupsOf(map, has("mountain", "snow"));
  const shore = land.flatMap((cell) => neighboursOf(map, cell)).filter(has("water")).length;
  return {
    landShare: land.length / map.cells.length,
    speckShare: patches.filter(isSpeck).flat().length / land.length,
    tinyIslets: groupsOf(map, isLand).filter(isSpeck).length,
    highShare: land.filter(has("hills", "mountain", "snow")).length / land.length,
    ranges: ranges.length,
    rangeElongation: ranges.length > 0 ? elongationOf(map, ranges[0]) : 0,
    woods: groupsOf(map, has("forest")).length,
    shoreIndex: shore / (4 * Math.sqrt(land.length)),
  };
}
