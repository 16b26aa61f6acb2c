import { Buffer } from "buffer";
import { expose } from "comlink";
import { ENGINES } from "./api.ts";

// pngjs reads only from Node's Buffer.
Object.assign(globalThis, { Buffer });
expose(ENGINES);
