import { workThrough } from "./make.ts";

self.onmessage = ({ data }) => workThrough(data, (done) => self.postMessage(done));
