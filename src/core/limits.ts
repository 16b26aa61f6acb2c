/** Input past these is refused before anything is allocated for it. `docs/limits.md` lists them. */
export const LIMITS = {
  /** In a terrain, a tiled map, a grid maze, a sample or a file: 2048². */
  cells: 4_194_304,
  /** The longer side of a map of cells. */
  side: 16_384,
  /** In square passage widths: 500². */
  spaghettiArea: 250_000,
  /** Patterns learned from a sample, or oriented tiles in a tileset. */
  patterns: 8_192,
  /** Cells times patterns, which sets the solver's memory. */
  cellPatterns: 4_294_967_296,
  /** In a picture, read or written. */
  pixels: 100_000_000,
  /** One file that an entry names. */
  fileBytes: 268_435_456,
  /** Compressed data within a file, once inflated. */
  inflatedBytes: 268_435_456,
  /** Uses of YAML aliases in one document. */
  yamlAliases: 1_000,
} as const;
