// Lume for the tests: the real one wherever an import map names it, and a stand-in elsewhere.
// `deno task lume:test` runs them under the real one.
import * as standInPlugins from "./plugins.ts";
import { StandIn } from "./stand-in.ts";

function resolves(specifier) {
  try {
    return Boolean(import.meta.resolve(specifier));
  } catch {
    return false;
  }
}

const isReal = resolves("lume/mod.ts");
export const HOST_NAME = isReal ? "Lume" : "the stand-in for Lume";

const fromLume = (path) => import(import.meta.resolve(`lume/${path}.ts`));
const real = isReal && {
  lume: (await fromLume("mod")).default,
  log: (await fromLume("core/utils/log")).log,
};

export default function lume(options = {}) {
  return real ? real.lume(options, {}, false) : new StandIn(options);
}

/** One of Lume's plugins, by the name of its file. */
export async function plugin(name, options?) {
  return (real ? (await fromLume(`plugins/${name}`)).default : standInPlugins[name])(options);
}

/** What `action` logs. The real Lume keeps its warnings back until it is asked for them. */
export async function logged(action) {
  const lines = [], earlier = { ...console };
  console.log =
    console.info =
    console.warn =
    console.error =
      (line) => lines.push(`${line}`);
  try {
    await action();
  } finally {
    if (real) real.log.output();
    Object.assign(console, earlier);
  }
  return lines.join("\n");
}
