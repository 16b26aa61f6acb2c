/** Input past these is refused before anything is allocated for it. `docs/limits.md` lists them. */
export const LIMITS = {
  /** Cells in a map, a sample or a file (2048²). */
  cells: 4_194_304,
  /** Cells along the longer side of a map. */
  side: 16_384,
  /** A spaghetti maze's area, in square passage widths (500²). */
  spaghettiArea: 250_000,
  /** Patterns learned from a sample, or oriented tiles in a tileset. */
  patterns: 8_192,
  /** Cells times patterns, which sets the solver's memory. */
  cellPatterns: 4_294_967_296,
  /** Different symbols in a sample or a file. */
  symbols: 8_192,
  /** Colours that the legend does not name, in a picture that is read as a map. */
  colors: 1_024,
  /** Lines of text in a map, blank ones included. */
  lines: 65_536,
  /** Characters on one line of a map. */
  lineLength: 524_288,
  /** Places on a map. */
  places: 100,
  /** Cost factors in a saved map. */
  costFactors: 8,
  /** Rivers on a map. */
  rivers: 1_000,
  /** Realms on a map. */
  realms: 24,
  /** Labels on a map. */
  labels: 2_000,
  /** Maps in a book's file. */
  bookMaps: 2_000,
  /** Bands in one reach. */
  bands: 24,
  /** Hexes in an overlay. */
  hexes: 100_000,
  /** Hexes that a key lists in full; past this, it lists those that have places. */
  keyedHexes: 2_000,
  /** Sheets of paper that one map is printed over. */
  sheets: 200,
  /** Cells for a `Router` in your own code. */
  routerCells: 134_217_728,
  /** Legend items for a `Router` in your own code, counted again for each of the `costFactors`. */
  routerTerrains: 524_288,
  /** Pixels in a picture, read or written. */
  pixels: 100_000_000,
  /** Bytes in one file that an entry names (256 MiB). */
  fileBytes: 268_435_456,
  /** Bytes of compressed data within a file, once inflated (256 MiB). */
  inflatedBytes: 268_435_456,
  /** Uses of YAML aliases in one document. */
  yamlAliases: 1_000,
  /** How deep elements nest in an XML file, groups in a Tiled map, or `<use>` in an SVG tile. */
  nesting: 100,
  /** Tile layers in a Tiled map. */
  tiledLayers: 256,
  /** Tiles in one Tiled tileset, and the ways in which a Tiled map's layers combine them. */
  tiledTiles: 65_536,
  /** Pairs of a tileset's tiles that fit side by side, or one above the other. */
  tilePairs: 2_000_000,
  /** Pixels of tiles in one picture, counting every overlap. */
  pixelsLaid: 1_000_000_000,
  /** Elements in an SVG tile, counting each `<use>` of one. */
  svgElements: 10_000,
  /** Characters of path data in an SVG tile, counting each `<use>` of a path. */
  svgPathData: 500_000,
  /** Rules in an SVG tile's style sheets. */
  svgRules: 2_000,
  /** Dashes along one shape of an SVG tile. */
  svgDashes: 2_000,
  /** Corners of a clipping path in an SVG tile, once its curves are flattened. */
  svgClipCorners: 500,
  /** The least width or height of a grid maze. */
  mazeLeastSide: 2,
  /** The least diameter of a maze on the circle grid: a hub and one ring. */
  mazeLeastCircle: 4,
  /** The percentage of an outline's cells that a grid maze may drop for being cut off; more are bridged. */
  mazePercentDropped: 2,
  /** Cells in a maze with a `weave` (500²), whose picture is far heavier than a plain one. */
  mazeWovenCells: 250_000,
  /** Characters in the text that shapes a maze. */
  mazeLetters: 60,
  /** The least width or height of a spaghetti maze. */
  spaghettiLeastSide: 8,
  /** The least area within a spaghetti maze's outline, in square passage widths. */
  spaghettiLeastArea: 36,
  /** The percentage of a silhouette that a spaghetti maze may drop for being too thin. */
  spaghettiPercentDropped: 10,
  /** The least distance between a spaghetti maze's gates, along its outline. */
  spaghettiGatesApart: 5,
  /** The least distance between a small spaghetti maze's gates. */
  spaghettiGatesApartIfSmall: 7,
  /** The area below which a spaghetti maze counts as small. */
  spaghettiSmallArea: 700,
} as const;
