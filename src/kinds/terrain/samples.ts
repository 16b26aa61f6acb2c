// The built-in samples, and reading the sample that an entry names.
import type { Ground, Look } from "../../art/ground.ts";
import { applyLegend, type Legend } from "../../cells/ground/legend.ts";
import { isFileName, readGround } from "../../cells/ground/read.ts";
import { blame, InputError } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import type { Symmetry } from "../../engines/wfc/mod.ts";
import { extensionOf, type OpenFile } from "../../formats/file.ts";
import { symbolsOf } from "../../formats/rows.ts";
import { joinTiledMaps } from "../../formats/tiled/join.ts";
import { choice } from "../../formats/values.ts";
import { PORT_ROWS, TOWN_ROWS } from "./town-samples.ts";

export interface BuiltInSample {
  rows: string;
  legend: [symbol: string, name: string, look: Look, color: string, cost: number | null][];
  theme: string;
  places?: "auto";
  /** What the sample needs to look its best. The entry's own options win. */
  options: {
    n?: number;
    symmetry?: Symmetry;
    sampleWrap?: boolean;
    shape?: string;
    border?: string;
    connect?: "all";
    unit?: string;
    rivers?: "auto";
    realms?: "auto";
    labels?: ["auto"];
    rooms?: "numbered";
    stairs?: "auto";
  };
}

const islands: BuiltInSample = {
  rows: `
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~..~~~~T~TTT~~~~~~nnnn..~~~~~~~~~~~~~~
~~~~~~~..,,,.~~,TTTTTTTT~nnnnnn..~~~~~~~~~~~~~~
~~~~~..,,,,,,,,TTT,,TTTnnn^^^^^nnnTT~~~~~~~~~~~
~~~~.,,,,TT,,,TTT,,,,TTnn^^***^^nnTTT~~~~~~~~~~
~~~,,,,,TTT,,,TTTT,,TTnn^^****^^nnTTTT;;~~~~~~~
~~~;;,,,,TT,,TTTTTTTnnn^^^***^^^nnTTTT;;;;~~~~~
~~~;;,,,,,,,TTTTTTnnn^^^^^^^^n^nnTT,,TT;TT,~~~~
~~~~~;;;,,TTT,,TTnn^^^^^^^^^^nnnnTT,,TT;TT,,~~~
~~~;;;;;TTTTT,,TTn^^^**^^^^nnn,,,TTT,TT,,,,,~~~
~~~,,;;;;T''TTTTnn^^***^^^nn'',,TTTTTTT,,,,.~~~
~~~,,;;;~T''Tnnnn^^^^^^^^nn'''''',,,,TT,,..~~~~
~~~~~,~~~,,nnn^^^^^^^nnnn'''''''',,,,,,'~~~~~~~
~~~~,,,,,,n^^^^^^^nnnn.'''nn''''',TT,,,''~~~~~~
~~~,,,,,,,nn^^^^nnn.,,..'nnnn'nn,,TT,,.''~,~~~~
~~~,,TT,,,,nn^^nnn..,,..''nn''nn,,TT,,..nn,,~~~
~~~,,TTT,TT,nnnn''.......'''''nn,,,,,,..nn,,~~~
~~~~,,TT,TT,,,''''''....,,TnnTT,,,~,,nnnnTT~~~~
~~~~~,,,,,,,,'''',,''',,,,TnnTT,..~~~,,nnTT~~~~
~~~~~..,,nn,,'''',,''',;;TTTTTT,..~;;,,,,~~~~~~
~~~~~~..,nn,,'TT'''n'',;;TTTTTTT,,,;;,,,..''~~~
~~~~~~~~,,,,,'TT'.'nn~~~;~,,T''TTn,,,nn..~''~~~
~~~~~~~~~,,~~'''..~~n~~~~~,,T''~nnn,~nnn~~~~~~~
~~~~~~~~~~~~~'~~..~~~~~~~~~,~~~~nn~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
`,
  legend: [
    ["~", "sea", "water", "#8fbcc4", null],
    [".", "sand", "sand", "#f0dca8", 1.5],
    [",", "grass", "plain", "#c3d193", 1],
    [";", "marsh", "marsh", "#9fbba0", 4],
    ["T", "forest", "forest", "#88aa70", 2],
    ["n", "hills", "hills", "#cbc392", 3],
    ["^", "mountains", "mountain", "#b3a68e", 6],
    ["'", "steppe", "steppe", "#dfd69c", 1],
    ["*", "snow", "snow", "#f1f0e8", 8],
  ],
  theme: "atlas",
  places: "auto",
  options: {
    n: 2,
    symmetry: "all",
    sampleWrap: false,
    shape: "island",
    unit: "hours",
    rivers: "auto",
    realms: "auto",
    labels: ["auto"],
  },
};

const highlands: BuiltInSample = {
  rows: `
,,,,,,,,,,nnnn^^^^^nnn,,,,,,TTTTTTT,,,,,,,,,,,nn
,,,TTT,,,nnn^^^^^^^^nnn,,,TTTTTTTTT,T,,,TT,,,nnn
,,TTTTTTnnn^^^^**^^^^nnnnTTTTT,,TTnTT,,TTTT,,nnn
,TTTTTTTTnn^^^****^^^^nnnTTTT,,,,TnnT,,,TT,,,,nn
TTTT,,TTTnnn^^*****^^^^nnnTTTT,,TTnnT,,,,,,,,,,,
TTTT,,,TTTTn^^^****^^^^^^nnTTTTTTTT~~~,,,,,,,,,,
TTTTT,TT~~nnn^^^^**^^^^^^^nnnTTTTT~;;~,,,,,nn,,,
,TTTTTTT~~,nnn^^^^^^^nn^^^^nnn,,,~~;;~~nn,nnnn,,
,,,TTTT,,,,;;nnn^^^^nnnnn^^nn,,,~~~nn;;nn,,nn,,,
,~~;,,,,,,,;;nnnnnnnnn,,nnnnn,,~~~~~nn;;;,,,,,,,
,~~;;,,,,TT,,,,nnnn,,,,,,nnnn~~~~~~;;TTTT,,,,,,,
,,;;;;~,,TT,,,,,,,,T,,,,,,nn~~~~~,,;;;TTTT,,;;,,
,;;;TT~~~,,,,,,,,,,TTT,,,,nnn~~~,,,,,TTTTTTT;;,,
,,;~TT~~~~~,,,nn,TTTTTTT,,,nnnn~,,,,,TTTTTTn;,,,
,,,~~~~~~~~~~,nnTTTTTTTTT,,,,,,,,,,,,,TTTTnnnnn,
,,n,,,~~~~~~~~TTTTTTTTTTnnn,,,,,nnnn,,,nnnnn^nnn
,nn,,,,,~~~~~;;TTTTTTTnnnnnnnnnnnnnnnnnnn^^^^^nn
nnnnn,,,,,,;;;;;TTTT,,nnn^^^^nnnn^^^^^^^^^^^^^nn
nnnnnn,,,,,,;;;nn,,,,nnn^^^^^^^^^^^^***^^^^^nnn,
nn^^nnn,,,,,,nnnnn,,,nn^^^^^^^^^^^^****^^^nnnn,,
n^^^^nn,,,,,,,,nn,,,,nnn^^^^nnnn^^^^^^^nnnnn,,,,
n^^^nnn,,,TTT,,,,,,,,,nnnnnnnnnnnnn^^^nnnn,,,,,,
nnnnnn,,,,TT,,,,,,~~,,,,nnnn,,,,nnnnnnnn,,,;;,,,
,nnn,,,,,,,,,,,,,~~~,,,,,,,,,,,,,,nnn,,,,,;;;,,,
,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,,
`,
  legend: [
    ["~", "loch", "water", "#8fbcc4", null],
    [";", "bog", "marsh", "#aebf9c", 4],
    [",", "moor", "plain", "#c8cc9a", 1],
    ["T", "woods", "forest", "#86a878", 2],
    ["n", "fells", "hills", "#c4b990", 3],
    ["^", "crags", "mountain", "#aea38f", 6],
    ["*", "snow", "snow", "#f1f0e8", null],
  ],
  theme: "atlas",
  places: "auto",
  options: {
    n: 2,
    symmetry: "all",
    sampleWrap: false,
    shape: "inland",
    unit: "hours",
    rivers: "auto",
    realms: "auto",
    labels: ["auto"],
  },
};

const caves: BuiltInSample = {
  rows: `
##############################
#####...##########....########
###.......######........######
##.........####..........#####
##....##....##.....~~~....####
#....####.........~~~~~...####
#....####........~~~~~~~...###
##....##....##...~~~~~~~...###
###........####...~~~~~....###
####......######...~~~....####
######...########........#####
######...#########.....#######
#####....##########...########
####....###########...########
###....######...##....########
###....####..........#########
####................###...####
#####......###.............###
#######...#####....###.....###
################..#####...####
##############################
`,
  legend: [
    ["#", "rock", "rock", "#7d7061", null],
    [".", "cave", "floor", "#efe4c8", 1],
    ["~", "pool", "water", "#8fbcc4", 3],
  ],
  theme: "atlas",
  options: {
    n: 2,
    symmetry: "rotate",
    sampleWrap: false,
    shape: "caverns",
    border: "#",
    connect: "all",
  },
};

const dungeon: BuiltInSample = {
  rows: `
##########################################################
#.......###...........#####...######.........#####.......#
#.......###.o.o.o.o.o.####.....#####.o.o.o.o.#####.......#
#.......+,+...........###.......####.........+,,,+.......#
#.......###...........+,+.......+,,+.o.....o.##,##.......#
#.......###...........###.......####.........##,##.......#
####+######.o.o.o.o.o.####.....#####.o.....o.##,######+###
####,######...........#####...######.........##,####.....#
####,###########+###########+#######.o.o.o.o.##,####.....#
####,,,,,,,,,,,,,,,,,#######,#######.........##,,,,+.....#
####,#######,#######,#######,,,#########+######,####.....#
####,#######,#######,#########+######.......###,####.....#
####+#######+#######+########...#####.......###,#####+####
###...####.....##.......####.....####..~~~..###,##.....###
###...###.......#.......###.......###..~~~..+,,,##.o.o.###
#.......#.......+.......##...~~~...##..~~~..###,,+.....###
#.......+.......#.......##...~~~...##.......###,##.o.o.###
#.......#.......#....#####...~~~...##.......###,##.....###
###...###.......#....######.......######+######,##.o.o.###
###...####.....##....#######.....#######,######,##.....###
####+#############+##########...########,######,##########
####,#############,###########+#########+######,##########
####,,,,,,,,,,,,,,,###########,######.......###,###......#
###########,##################,#####..o.o.o.###,###......#
###########+#####.......######,####.........+,,,,,+......#
#######.........#.......######,##,+.........#######......#
###,,,+.........+.......+,,,,,,,,,#.........#######......#
#######.........#.......############..o.o.o.#######......#
#######.........#.......#############.......#######......#
###########+###############.......########################
###########.###############.......############.....#######
##.....##.....###.......###.......###.......##.o.o.###...#
##.....##.....###.......###.......###.o...o.##......+....#
##.....+.......+........+,#........+........##.o.o.###...#
##.....##.....###.......#,#.......###.......+......#######
##.....##.....###.......#,#.......###.......##.o.o.#######
####+######+#############,####+######.o...o.##.....#######
####,,,,,,,,,,,,,,,,,,,,,,,,,,,######.......###+##########
########+########+#############################,##########
########,###...#...##.......###################,##########
##.....#,#,+...+...##.......#####.......#######+####.....#
##.....#,#,#...#...##.......####..o.o.o.###.......##.....#
##.....+,#,##########.......###.........###.......##.....#
##.....###,#############+######.........+,+.......##.....#
##.....###,##########.......###.........###.......+......#
##########,########,+.......+,+...o.o.o.###.......##.....#
##########,,,,,,,,,,#.......###.........###.......##.....#
##########################################################
`,
  legend: [
    ["#", "wall", "wall", "#6f655a", null],
    [".", "room", "floor", "#efe4c8", 1],
    [",", "corridor", "floor", "#e4d7b6", 1],
    ["+", "door", "door", "#a9713c", 2],
    ["o", "pillar", "wall", "#6f655a", null],
    ["~", "pool", "water", "#8fbcc4", 3],
  ],
  theme: "blueprint",
  options: {
    n: 3,
    symmetry: "all",
    sampleWrap: false,
    shape: "rooms",
    border: "#",
    connect: "all",
    rooms: "numbered",
    stairs: "auto",
  },
};

const TOWN_LEGEND: BuiltInSample["legend"] = [
  [",", "garden", "plain", "#cdd39a", 2],
  ["=", "street", "road", "#efe3c2", 1],
  [":", "market", "market", "#e6d3a6", 1],
  ["B", "house", "building", "#c0714f", null],
  ["T", "orchard", "forest", "#8fae74", 3],
  ["%", "field", "field", "#dfd192", 3],
  ["X", "temple", "building", "#8794a3", null],
  ["#", "wall", "wall", "#8d857a", null],
  ["G", "gate", "door", "#a9713c", 1],
  ["H", "bridge", "bridge", "#d5c7a8", 1],
];

const town: BuiltInSample = {
  rows: TOWN_ROWS,
  legend: [...TOWN_LEGEND, ["~", "river", "water", "#8fbcc4", null]],
  theme: "atlas",
  places: "auto",
  options: { n: 2, symmetry: "all", sampleWrap: false, shape: "island" },
};

const port: BuiltInSample = {
  ...town,
  rows: PORT_ROWS,
  legend: [
    ...TOWN_LEGEND,
    ["~", "harbour", "water", "#8fbcc4", null],
    ["Q", "quay", "road", "#dcd2bb", 1],
    ["P", "pier", "bridge", "#b99a6b", 1],
  ],
  options: { ...town.options, shape: "coast" },
};

const SAMPLES = { islands, highlands, caves, dungeon, town, port };

export const SAMPLE_NAMES = Object.keys(SAMPLES) as (keyof typeof SAMPLES)[];

export function builtInSample(written: string): BuiltInSample | undefined {
  const name = choice(SAMPLE_NAMES).safeParse(written).data;
  return name && SAMPLES[name];
}

const TILED_MAP = /\.(tmx|tmj|json)$/i;

export function readSample(written: string, legend: Legend, open: OpenFile): Ground {
  return blame({ option: ["sample"] }, () => {
    const builtIn = builtInSample(written);
    if (builtIn) return readGround(builtIn.rows, legendOver(builtIn, legend), open);
    const names = written.trim().split("\n").map((name) => name.trim());
    if (names.every((name) => TILED_MAP.test(name)) && !isFileName(written)) {
      return applyLegend(joinTiledMaps(names.map((name) => open(name))), legend);
    }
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
    // A new symbol is a terrain that the author has yet to paint. A new word is more likely a typo.
    const [symbol = symbolsOf(key).length === 1 ? key : undefined] = builtIn.legend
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
