import { expose } from "comlink";
import { make } from "./make.ts";

expose(make);
