// Reading an entry and making a map are synchronous, yet most entries need only a part of the code.
// So the bundler puts stand-ins in the place of some modules (site/pages/worker-bundle.ts). The
// first use of one starts to load its module and throws, and the work is then begun again, which
// does no harm because it is pure.

type Exports = Record<string, object>;

const TRAPS = ["apply", "construct", "get", "has", "ownKeys", "getOwnPropertyDescriptor"] as const;

/** What the work that is running has found missing. */
const loading: Promise<unknown>[] = [];

/**
 * Gives the stand-ins for a module's exports. A `target` has the type of its export. A call through
 * a stand-in is slow, so the first use after loading hands the real export to `replace`.
 */
export function standInsFor(
  load: () => Promise<Exports>,
): (name: string, target: object, replace: (real: object) => void) => object {
  let loaded: Exports | undefined;
  const exported = (name: string): object => {
    if (loaded) return loaded[name];
    loading.push(load().then((module) => loaded = module));
    throw new Error(`${name} is not loaded yet.`);
  };
  return (name, target, replace) =>
    new Proxy(
      target,
      Object.fromEntries(TRAPS.map((trap) => [
        trap,
        (_: object, ...rest: unknown[]) => {
          const real = exported(name);
          replace(real);
          return Reflect.apply(Reflect[trap], undefined, [real, ...rest]);
        },
      ])),
    );
}

/** Runs `work` until nothing is missing. It goes by `loading`, as `work` may catch a stand-in's error. */
export async function withModules<Result>(work: () => Result): Promise<Result> {
  while (true) {
    try {
      const result = work();
      if (loading.length === 0) return result;
    } catch (error) {
      if (loading.length === 0) throw error;
    }
    await Promise.all(loading.splice(0)).catch(() => {
      throw new Error("A part of the engines could not be loaded. Check your connection.");
    });
  }
}
