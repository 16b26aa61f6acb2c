import type { BuiltInSample } from "./sample.ts";

export const islands: BuiltInSample = {
  rows: `
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~...~~~~~~~~~~,,,~~~~~~~~
~~~~~~..,,,..~~~~~~,,,TTT,~~~~~~
~~~~..,,,,,,,.~~~~,,TTTTTT,,~~~~
~~~.,,,TTT,,,,,~~,,TTTTTTTT,.~~~
~~.,,TTTTTTT,,,,,,,,TTTTTT,,,.~~
~~,,TTTTTTTTnn,,,,,,,nnTT,,,,.~~
~~,,TTTTTTnnnnnn,,nnnnnnn,,,.~~~
~~~,,TTTTnnn^^nnnnnn^^nnn,,,~~~~
~~~~,,,,nnn^^^^^nn^^^^^nn,,~~~~~
~~~~;;,,nn^^^^^^^^^^^^nnn,,,~~~~
~~~;;;;,,nn^^^^^^^^^nnnTT,,,,~~~
~~;;;;;,,nnn^^^nn^^nnnTTTT,,,,~~
~~~;;;,,,,nnnnnnnnnnnTTTTTT,,.~~
~~~~~,,,,,,nnn,,,nn,,TTTTT,,..~~
~~~~~.,,,,,,,,,,,,,,,,TTT,,..~~~
~~~~~..,,,,,,,~~~,,,,,,,,..~~~~~
~~~~~~...,,,.~~~~~..,,,..~~~~~~~
~~~~~~~~....~~~~~~~~...~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
`,
  legend: [
    ["~", "sea", "water", "#8fbcc4", null],
    [".", "sand", "sand", "#ecdcae", 1.5],
    [",", "grass", "plain", "#cdd39a", 1],
    [";", "marsh", "marsh", "#aebf9c", 4],
    ["T", "forest", "forest", "#8fae74", 2],
    ["n", "hills", "hills", "#c9bd8c", 3],
    ["^", "mountains", "mountain", "#b3a68e", 6],
  ],
  theme: "atlas",
  places: 6,
  options: { shape: "island", unit: "hours" },
};
