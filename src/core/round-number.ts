/** The first of … 0.5, 1, 2, 5, 10, 20 … that is not below `value`. */
export function roundNumberAbove(value: number): number {
  const exponent = value.toExponential().split("e")[1];
  return [1, 2, 5, 10].map((digits) => Number(`${digits}e${exponent}`)).find((it) => it >= value)!;
}
