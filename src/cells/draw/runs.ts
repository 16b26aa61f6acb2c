/** The stretches of 0 to `count` that pass `test`, each from its first to just past its last. */
export function* runs(count: number, test: (at: number) => boolean): Generator<[number, number]> {
  for (let from = 0, to = 0; from < count; from = ++to) {
    while (to < count && test(to)) to++;
    if (to > from) yield [from, to];
  }
}
