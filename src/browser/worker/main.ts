import { Buffer } from "buffer";
import { expose } from "comlink";
import { ENGINES } from "./api.ts";
import { withModules } from "./on-demand.ts";

// pngjs reads only from Node's Buffer.
Object.assign(globalThis, { Buffer });
expose(Object.fromEntries(
  Object.entries(ENGINES).map(([name, call]) => [
    name,
    (...values: unknown[]) => withModules(() => Reflect.apply(call, undefined, values)),
  ]),
));
