// Samples as an author might draw them, with no thought for the solver.

export const DRAWN = {
  /** One shape on a background, which is the sort that floods most easily. */
  atoll: `
~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~......~~~~~~~~~~~
~~~~~~....,,,,.....~~~~~~~
~~~~...,,,,,,,,,,,...~~~~~
~~~..,,,,TTTT,,,,,,,..~~~~
~~~.,,,TTTTTTTT,,,,,,..~~~
~~..,,TTTT^^TTTT,,oo,,.~~~
~~.,,,TTT^^^^TTT,oooo,..~~
~~.,,,TTT^^^^TTT,oooo,,.~~
~~..,,,TTT^^TTT,,,oo,,,.~~
~~~.,,,,TTTTTT,,,,,,,,..~~
~~~..,,,,,TT,,,,,,,,...~~~
~~~~...,,,,,,,,......~~~~~
~~~~~~....,,,...~~~~~~~~~~
~~~~~~~~~.....~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~
`,
  /** So small and round that at `n: 3` two of them can hardly touch. */
  islet: `
~~~~~~~~~~~~
~~~....~~~~~
~~..TT...~~~
~..TTTT...~~
~..TT..^^..~
~~....^^^^.~
~~~...^^...~
~~~~......~~
~~~~~~~~~~~~
`,
  /** A corner of a continent, whose shapes all run off its edges. */
  shore: `
~~~~~~~~~~~~
~~~~~~~.....
~~~.....,,,,
~~..,,,,,TTT
~~.,,,TTTTTT
~~.,,TTT^^^^
~..,,TT^^^^^
~.,,TTT^^^^^
`,
  /** A strip of coast, whose sea is always above its land. */
  coast: `
~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~
~~~....~~~~~~~~...~~
.....,....~~.....,..
,,,,,,,,,.....,,,,,,
,,,TT,,,,,,,,,,,,,,,
,,TTTT,,,,,,,TT,,,,,
,,,TTT,,,,,,TTTT,,,,
,,,,,,,,,,,,,TT,,,,,
,,,,,,,,,,,,,,,,,,,,
`,
  /** Small patches with no background, so that few windows of 3 fit each other. */
  swamp: `
~~~,,..TT..,~~~,
~~,,..TTTT.,,~~,
~,,..TTTT...,,,,
,,...TT...,,,...
,..,,....,,~,..T
..,,~,,.,,~~,.TT
T.,~~~,,,~~~,.TT
T.,~~~~~~~~,,..T
..,,~~~~~,,,....
.T.,,,~~,,..TT..
TTT..,,,,..TTTT,
TT....,,...TTT,,
`,
  /** Rooms whose walls have few doors. */
  office: `
####################
#.....#......#.....#
#.tt..#.tt...#..t..#
#.....+......#..t..#
#.....#......+.....#
###+###......#.....#
#.....####+#####+###
#.....#............#
#..t..+...tt..tt...#
#..t..#............#
#.....#............#
####################
`,
  /** A side view of houses that cannot grow taller. */
  street: `
........................
....^^^.................
...^^^^^.......TT.......
...#o#o#......TTTT..^^^.
...#####......TTTT..#o#.
...##d##.......|....#d#.
gggggggggggggggggggggggg
eeeeeeeeeeeeeeeeeeeeeeee
`,
  /** Roads that run off every edge, and so never end unless the edges are joined. */
  crossroads: `
,,,,.,,,,,,,,,,,,,
,##,.,##,,,TT,,,,,
,##,.,##,,TTTT,,,,
,,,,.,,,,,,TT,,,,,
..................
,,,,.,,,,,,,,.,,,,
,TT,.,,~~~,,,.,##,
,TT,.,~~~~~,,.,##,
,,,,.,,~~~,,,.,,,,
,,,,.,,,,,,,,.,,,,
`,
  /** A side view of a hill and a tree. */
  orchard: `
....................
..............TTT...
..............TTT...
.....gggg......|....
...gg####g.....|....
ggg#######gggggggggg
####################
####################
`,
  /** Lines, boxes and blobs together. */
  farms: `
.......=................
.####..=..TT.....%%%%%..
.#__#..=.TTTT....%%%%%..
.#__#..=.TTTTT...%%%%%..
.####..=..TTT....%%%%%..
.......=................
.......=................
========================
...............=........
..%%%%...###...=...oo...
..%%%%...#_#...=..oooo..
..%%%%...###...=..oooo..
..%%%%.........=...oo...
...............=........
...............=........
`,
  /** A side view. */
  hills: `
................
................
.....gg.........
....g##gg....g..
gggg#####gggg#gg
################
################
`,
};

/** The option that writes rows into an entry's flow mapping. */
export function sampleOption(rows: string): string {
  return `sample: ${JSON.stringify(rows.trim().split("\n"))}`;
}
