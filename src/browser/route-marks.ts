import type { Point, Size } from "../grid/grid.ts";

/** Draws a route, its ends and the cell that is pointed at, each over a halo. */
export function drawMarks(
  overlay: SVGSVGElement,
  { width, height }: Size,
  steps: readonly Point[],
  cursor: Point | undefined,
): void {
  const line = Math.max(0.22, width / 260, height / 200);
  const centres = steps.map(([x, y]) => `${x + 0.5} ${y + 0.5}`);
  const marks: [name: string, d: string, width: number][] = [
    ["way", centres.length > 0 ? `M${centres.join("L")}h0` : "", line],
    ["ends", centres.length > 0 ? `M${centres[0]}h0M${centres.at(-1)}h0` : "", 3 * line],
    ["cursor", cursor ? `M${cursor.join(" ")}h1v1h-1z` : "", line / 2],
  ];
  // The stylesheet thins these widths as the view closes in.
  const paths = (part: string, extra: number): string[] =>
    marks.map(([name, d, width]) =>
      `<path class="${part} ${name}" d="${d}" style="--width: ${width + extra}px"/>`
    );
  overlay.innerHTML = [...paths("halo", 0.8 * line), ...paths("mark", 0)].join("");
}
