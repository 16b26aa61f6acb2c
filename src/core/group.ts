/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (groups.has(key)) groups.get(key)!.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The indexes of the items that pass the first test that any passes. */
export function firstMatches<Item>(
  items: readonly Item[],
  tests: ((item: Item) => boolean)[],
): number[] {
  const test = tests.find((test) => items.some(test));
  return test === undefined ? [] : [...items.keys()].filter((index) => test(items[index]));
}
