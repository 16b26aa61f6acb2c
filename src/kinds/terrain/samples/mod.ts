import { caves } from "./caves.ts";
import { dungeon } from "./dungeon.ts";
import { highlands } from "./highlands.ts";
import { islands } from "./islands.ts";
import { port } from "./port.ts";
import { town } from "./town.ts";

export const SAMPLES = { islands, highlands, caves, dungeon, town, port };

export const SAMPLE_NAMES = Object.keys(SAMPLES) as (keyof typeof SAMPLES)[];
