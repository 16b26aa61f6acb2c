import { fitArea } from "../../../../art/clip.ts";
import { mix } from "../../../../art/color.ts";
import type { Path } from "../../../../art/path.ts";
import type { Random } from "../../../../core/random.ts";
import type { Point } from "../../../../grid/grid.ts";
import { between, distanceBetween } from "../../../../grid/polyline.ts";

const CROPS = ["#e8cf78", "#efdf9c", "#dcbb66", "#b5c873", "#d2b27c", "#dad98b", "#e8cf78"];
/** Half the width of a hedge, and of a furrow. */
const HEDGE = 0.012, FURROW = 0.006;
const FURROW_GAP = 0.075;

/** The corners of a field, clockwise from its top left. */
type Quad = [Point, Point, Point, Point];

/** Cuts the tile into three slanting fields, and keeps the parts of them that lie within `rings`. */
export function drawFields(rings: Point[][], random: Random): Path[] {
  if (rings.length === 0) return [];
  const split = (quad: Quad): Quad[] => {
    const [start, end] = [random.between(0.3, 0.7), random.between(0.3, 0.7)];
    return [slice(quad, [0, 0], [start, end]), slice(quad, [start, end], [1, 1])].map(turned);
  };
  let tile: Quad = [[0, 0], [1, 0], [1, 1], [0, 1]];
  for (let turns = random.below(4); turns > 0; turns--) tile = turned(tile);
  const [whole, halved] = split(tile);
  return [whole, ...split(halved)].flatMap((quad) => {
    const fill = random.pick(CROPS), field = inset(quad);
    const count = Math.round(breadthOf(field) / FURROW_GAP), width = FURROW / breadthOf(field);
    const within = (part: Quad): Path[] => fitArea({ rings, paint: { fill } }, [part], 1000);
    const furrows = Array.from({ length: count - 1 }, (_, at) => {
      const [from, to] = [(at + 1) / count - width, (at + 1) / count + width];
      return within(slice(field, [from, from], [to, to]));
    }).flat();
    const d = furrows.map(({ d }) => d).join("");
    return [
      ...within(field),
      ...d === "" ? [] : [{ type: "path" as const, d, fill: mix(fill, "#6b5226", 0.17) }],
    ];
  });
}

/** The strip between two cuts, each given as fractions of the way along the top and the bottom. */
function slice([a, b, c, d]: Quad, from: Point, to: Point): Quad {
  return [
    between(a, b, from[0]),
    between(a, b, to[0]),
    between(d, c, to[1]),
    between(d, c, from[1]),
  ];
}

function turned([a, b, c, d]: Quad): Quad {
  return [b, c, d, a];
}

function breadthOf([a, b, c, d]: Quad): number {
  return (distanceBetween(a, b) + distanceBetween(d, c)) / 2;
}

/** Leaves room for a hedge on every side. */
function inset(quad: Quad): Quad {
  const narrowed = (wide: Quad): Quad => {
    const margin = HEDGE / breadthOf(wide);
    return turned(slice(wide, [margin, margin], [1 - margin, 1 - margin]));
  };
  return narrowed(narrowed(quad));
}
