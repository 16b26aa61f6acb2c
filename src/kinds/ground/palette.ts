// Colours for the terrains that an author gives none.
import type { Look } from "../../core/cell-map.ts";
import { cosOfTurns } from "../../core/math.ts";

const COLOR_BY_LOOK: Record<Look, string> = {
  plain: "#b9cc86",
  water: "#5b93c4",
  sand: "#e6d5a0",
  marsh: "#86a58a",
  field: "#d9c36c",
  forest: "#4f8a52",
  hills: "#b3a070",
  mountain: "#8b8178",
  snow: "#f2f4f5",
  town: "#b9654a",
  road: "#c9a878",
  bridge: "#9a7248",
  wall: "#45424a",
  floor: "#e9e2d0",
  door: "#a8632f",
};

/** What text maps have long used. It picks a colour only: never a look or a cost. */
const SYMBOLS_BY_LOOK: Partial<Record<Look, string>> = {
  water: "~ ≈ 🌊 🟦 water sea",
  plain: ", 🟩 grass",
  sand: ". 🟨 sand",
  forest: "T ♣ 🌲 🌳 forest",
  hills: "n 🟫 hills",
  mountain: "^ ▲ ⛰ 🏔 mountain",
  snow: "* ⬜ snow",
  town: "🏠 🟥 town",
  road: "= road",
  wall: "# █ X ⬛ 🧱 wall",
  floor: "_ floor",
  door: "+ 🚪 door",
};

const GOLDEN_TURN = 0.381966;

/** Hands out colours, never the same one twice. */
export class Palette {
  readonly #taken: Set<string>;
  #spares = 0;

  constructor(taken: Iterable<string>) {
    this.#taken = new Set(taken);
  }

  colorFor(symbol: string, look: Look | undefined = customaryLook(symbol)): string {
    const usual = look && COLOR_BY_LOOK[look];
    let color = usual ?? this.#spare();
    // A second water or forest is a darker shade of the first.
    for (let shade = 1; this.#taken.has(color); shade++) {
      color = usual && shade < 4 ? darker(usual, 1 - 0.17 * shade) : this.#spare();
    }
    this.#taken.add(color);
    return color;
  }

  /** Hues a golden angle apart stay distinct for as long as possible; lightness drifts as well. */
  #spare(): string {
    const index = this.#spares++;
    const hue = 0.1 + index * GOLDEN_TURN, lightness = 185 - (index * 37) % 97;
    return hexOf([0, 1, 2].map((channel) => lightness + 55 * cosOfTurns(hue - channel / 3)));
  }
}

export function channelsOf(color: string): number[] {
  return [1, 3, 5].map((start) => parseInt(color.slice(start, start + 2), 16));
}

function customaryLook(symbol: string): Look | undefined {
  if (symbol === " ") return "floor";
  const looks = Object.keys(SYMBOLS_BY_LOOK) as Look[];
  return looks.find((look) => SYMBOLS_BY_LOOK[look]!.split(" ").includes(symbol));
}

function darker(color: string, share: number): string {
  return hexOf(channelsOf(color).map((channel) => channel * share));
}

function hexOf(channels: readonly number[]): string {
  return `#${channels.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;
}
