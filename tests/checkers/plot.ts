// Reads a plot as a plotter would, from the SVG's text alone.
import assert from "node:assert/strict";

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The paper, each layer's lines, and how far the pen goes, from the origin and back to it. */
export function readPlot(svg) {
  const [, width, height] = /^<svg [^>]*width="([\d.]+)mm" height="([\d.]+)mm" viewBox="0 0 \1 \2"/
    .exec(svg).map(Number);
  assert.deepEqual([...new Set(svg.match(/(?<=<)\w+/g))], ["svg", "g", "path"]);
  assert.doesNotMatch(svg, /transform|style|dash|opacity|fill="(?!none)/);
  const layers = {};
  let drawn = 0, raised = 0, pen = [0, 0];
  for (const [, id, content] of svg.matchAll(/<g id="(\w+)"[^>]*fill="none"[^>]*>([^]*?)<\/g>/g)) {
    layers[id] = [...content.matchAll(/<path d="M([^"]*)"\/>/g)]
      .map(([, d]) => d.split("L").map((point) => point.split(" ").map(Number)));
    for (const line of layers[id]) {
      assert.ok(line.length > 1);
      line.forEach((point, index) => {
        const [x, y] = point;
        assert.ok(x >= 0 && x <= width && y >= 0 && y <= height, `${point} is off the paper`);
        if (index === 0) raised += distance(pen, point);
        else drawn += distance(pen, point);
        pen = point;
      });
    }
  }
  return { width, height, layers, drawn, raised: raised + distance(pen, [0, 0]) };
}
