import type { BuiltInSample } from "./sample.ts";
import { town } from "./town.ts";

/** The town, with quays below it. */
export const port: BuiltInSample = {
  ...town,
  rows: `${town.rows.trimEnd()}
~~~~~~~~~~=BBBBBB=BBBB=~~~~~~~=,,,,,,,,=
~~~~~~~~~~=BBBBBB=BBBB=~~~~~~~=,,,,,,,,=
~~~~~~~~~~=BBBBBB=BBBB=~~~~~~~=,,,,,,,,=
~~~~~~~~~~=============~~~~~~~==========
~~~~~~~~~~~~~~=BBBBBBB=~~~~~~~~~~=BBBBB=
~~~~~~~~~~~~~~=BBBBBBB=~~~~~~~~~~=BBBBB=
~~~~~~~~~~~~~~=BBBBBBB=~~~~~~~~~~=BBBBB=
~~~~~~~~~~~~~~=========~~~~~~~~~~=======
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~=
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~=
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~=
========================================
`,
  legend: [...town.legend, ["~", "harbour", "water", "#8fbcc4", null]],
  options: { ...town.options, shape: "coast" },
};
