import { workThrough } from "./workers.ts";

self.onmessage = ({ data }) => workThrough(data, (done) => self.postMessage(done));
