// Splits the worker's script, so that an island is drawn without the mazes or the file readers.
// browser/worker/on-demand.ts is the half that runs in the browser.
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

export const SOURCE_FOLDER = fileURLToPath(new URL("../..", import.meta.url));

/** Each is loaded when one of its exports is first used, so no module may call one as it loads. */
const OWN_MODULES = [
  "art/bitmap.ts",
  "art/flatten.ts",
  "art/rasterize.ts",
  "browser/worker/editing.ts",
  "browser/worker/endless.ts",
  "browser/worker/form.ts",
  "cells/canonical.ts",
  "cells/draw/buildings.ts",
  "cells/draw/furrows.ts",
  "cells/draw/town/mod.ts",
  "cells/draw/walls.ts",
  "cells/ground/silhouette.ts",
  "cells/places/town.ts",
  "cells/rooms/find.ts",
  "cells/rooms/secrets.ts",
  "cells/steering/dungeon/mod.ts",
  "cells/steering/endless.ts",
  "cells/steering/relief.ts",
  "cells/steering/town/follow.ts",
  "cells/steering/town/layout.ts",
  "cells/steering/town/plan.ts",
  "cells/steering/town/shares.ts",
  "cells/steering/town/site.ts",
  "cells/steering/weight-bias.ts",
  "cells/steering/world/copy-patch.ts",
  "cells/travel/ends.ts",
  "cells/zoom/features.ts",
  "cells/zoom/ground.ts",
  "cells/zoom/lines.ts",
  "draw/seams.ts",
  "draw/tiles.ts",
  "engines/route/landmarks.ts",
  "engines/route/run-search.ts",
  "engines/wfc/connect.ts",
  "engines/wfc/editor.ts",
  "engines/wfc/endless.ts",
  "engines/wfc/pins.ts",
  "engines/wfc/share.ts",
  "formats/bitmap.ts",
  "formats/color-grid.ts",
  "formats/csv.ts",
  "formats/json.ts",
  "formats/movingai.ts",
  "formats/sheets.ts",
  "formats/tiled/covered.ts",
  "formats/tiled/document.ts",
  "formats/tiled/join.ts",
  "formats/tiled/read.ts",
  "formats/xml.ts",
  "formats/yaml/lost-comments.ts",
  "formats/zip.ts",
  "grid/speckle.ts",
  "kinds/maze/mod.ts",
  "kinds/spaghetti/mod.ts",
  "kinds/terrain/endless.ts",
  "kinds/terrain/source-pictures.ts",
  "kinds/tiles/mod.ts",
].map((path) => join(SOURCE_FOLDER, path));

const PACKAGES = ["buffer", "fast-png", "fflate", "pngjs", "svgpath", "toml-eslint-parser"];

/** The parts of zod and yaml that only the form uses, or only an entry with lists or rows. */
const PACKAGE_PARTS = [
  /core.(json-schema-processors|to-json-schema)\.js$/,
  /dist.(stringify.\w+|parse.cst-(scalar|stringify)|schema.yaml-1\.1.(?!merge)\w+)\.js$/,
  /dist.(compose.resolve-(flow-collection|block-(scalar|seq))|doc.createNode|visit)\.js$/,
];

const [RUNTIME, ALWAYS_LOADED] = ["on-demand.ts", "api.ts"]
  .map((name) => JSON.stringify(join(SOURCE_FOLDER, "browser/worker", name)));

/** Puts stand-ins in the place of the modules above. */
export const loadOnDemand: Plugin = {
  name: "load-on-demand",
  setup(bundler): void {
    bundler.onResolve({ filter: /./ }, ({ path, importer, resolveDir, namespace, kind }) => {
      if (kind === "dynamic-import" && namespace === "stand-in") {
        return { path, namespace: "chunk" };
      }
      if (namespace !== "file") return undefined;
      const module = path.startsWith(".") ? join(resolveDir, path) : path;
      const isListed = importer.startsWith(SOURCE_FOLDER)
        ? OWN_MODULES.includes(module) || PACKAGES.includes(module)
        : PACKAGE_PARTS.some((part) => part.test(module) && !part.test(importer));
      return isListed ? { path: module, namespace: "stand-in" } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "stand-in" }, async ({ path }) => ({
      contents: standInModule(path, await exportsOf(path)),
      resolveDir: SOURCE_FOLDER,
    }));
    // As every chunk imports all that is always loaded, esbuild keeps that in one piece.
    bundler.onLoad({ filter: /./, namespace: "chunk" }, async ({ path }) => ({
      contents: `import ${ALWAYS_LOADED};
        export { ${Object.keys(await exportsOf(path))} } from ${JSON.stringify(path)};`,
      resolveDir: SOURCE_FOLDER,
    }));
  },
};

async function exportsOf(module: string): Promise<Record<string, unknown>> {
  const all = await import(PACKAGES.includes(module) ? module : pathToFileURL(module).href);
  return Object.fromEntries(Object.entries(all).filter(([name]) => /^[a-z]\w*$/i.test(name)));
}

function standInModule(module: string, exports: Record<string, unknown>): string {
  const lines = Object.entries(exports).map(([name, value]) => {
    // Unlike an arrow function, a bound one can stand in for a class.
    const target = typeof value === "function"
      ? "Object.bind()"
      : Array.isArray(value)
      ? "[]"
      : "{}";
    const code = isPlainData(value)
      ? JSON.stringify(value)
      : `/* @__PURE__ */ standIn("${name}", /* @__PURE__ */ ${target}, (it) => _${name} = it)`;
    return `let _${name} = ${code}; export { _${name} as ${name} };`;
  });
  return `import { standInsFor } from ${RUNTIME};
    const standIn = /* @__PURE__ */ standInsFor(() => import(${JSON.stringify(module)}));
    ${lines.join("\n")}`;
}

/** Such a constant is written out, and needs no stand-in. */
function isPlainData(value: unknown): boolean {
  if (value === null || typeof value !== "object") return typeof value !== "function";
  const isBare = Array.isArray(value) || Object.getPrototypeOf(value) === Object.prototype;
  return isBare && Object.values(value).every(isPlainData);
}
