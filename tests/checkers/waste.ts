// Wasted effort, straight from its definition in the manual. It shares no code with the engines.

/** `ways` lists each cell's neighbours in a maze without loops, and `points` where each lies. */
export function wasteByDefinition(points, ways, [entrance, exit]) {
  return Math.min(wasteFrom(points, ways, entrance, exit), wasteFrom(points, ways, exit, entrance));
}

function wasteFrom(points, ways, start, goal) {
  const parents = new Map([[start, null]]), children = ways.map(() => []);
  for (const [cell, parent] of parents) {
    children[cell] = ways[cell].filter((other) => other !== parent);
    for (const child of children[cell]) parents.set(child, cell);
  }
  const height = [], size = [];
  for (const cell of [...parents.keys()].reverse()) {
    height[cell] = 1 + Math.max(0, ...children[cell].map((child) => height[child]));
    size[cell] = children[cell].reduce((sum, child) => sum + size[child], height[cell] > 4 ? 1 : 0);
  }
  const lure = (cell, steps = 3) =>
    Math.min(
      Math.hypot(points[cell][0] - points[goal][0], points[cell][1] - points[goal][1]),
      ...steps > 0 ? children[cell].map((child) => lure(child, steps - 1)) : [],
    );
  let total = 0;
  for (let right = goal; right !== start; right = parents.get(right)) {
    for (const wrong of children[parents.get(right)].filter((child) => child !== right)) {
      const isTie = Math.abs(lure(wrong) - lure(right)) < 1e-10;
      total += (isTie ? 0.5 : lure(wrong) < lure(right) ? 0.9 : 0.1) * size[wrong];
    }
  }
  return total / points.length;
}
