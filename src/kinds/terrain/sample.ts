import type { Ground } from "../../art/ground.ts";
import { blame, InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { extensionOf, type OpenFile } from "../../formats/file.ts";
import { choice } from "../../formats/values.ts";
import { isFileName, type Legend, readGround } from "../../cells/ground/mod.ts";
import { SAMPLE_NAMES, SAMPLES } from "./samples/mod.ts";
import type { BuiltInSample } from "./samples/sample.ts";

export function builtInSample(written: string): BuiltInSample | undefined {
  const name = choice(SAMPLE_NAMES).safeParse(written).data;
  return name && SAMPLES[name];
}

export function readSample(written: string, legend: Legend, open: OpenFile): Ground {
  return blame({ option: ["sample"] }, () => {
    const builtIn = builtInSample(written);
    if (builtIn) return readGround(builtIn.rows, legendOver(builtIn, legend), open);
    if (isFileName(written) && extensionOf(written) === "") {
      const problem = `there is no built-in sample called "${written}". `;
      throw new InputError(problem + suggest(written, SAMPLE_NAMES));
    }
    return readGround(written, legend, open);
  });
}

/** A built-in legend with the author's changes, which may go by symbol or by name. */
function legendOver(builtIn: BuiltInSample, changes: Legend): Legend {
  const legend: Legend = new Map(
    builtIn.legend.map((
      [symbol, name, look, color, cost],
    ) => [symbol, { name, look, color, cost }]),
  );
  for (const [key, change] of changes) {
    const [symbol] = builtIn.legend
      .find(([symbol, name]) => key === symbol || key.toLowerCase() === name) ?? [];
    if (symbol === undefined) {
      const names = builtIn.legend.map(([, name]) => name);
      throw new InputError(`the built-in sample has no "${key}". ${suggest(key, names)}`, {
        option: ["legend", key],
      });
    }
    legend.set(symbol, { ...legend.get(symbol), ...change });
  }
  return legend;
}
