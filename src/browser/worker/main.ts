import { expose } from "comlink";
import { ENGINES } from "./api.ts";

expose(ENGINES);
