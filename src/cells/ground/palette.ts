// Colours for the terrains that an author gives none.
import type { Look } from "../../art/ground.ts";
import { colorOf, mix } from "../../art/color.ts";
import { cosOfTurns } from "../../core/math.ts";

const COLOR_BY_LOOK: Record<Look, string> = {
  plain: "#cdd39a",
  water: "#8fbcc4",
  sand: "#ecdcae",
  marsh: "#aebf9c",
  field: "#dccf8e",
  forest: "#8fae74",
  hills: "#c9bd8c",
  mountain: "#b3a68e",
  snow: "#f1f0e8",
  town: "#d8b48a",
  building: "#b9694c",
  road: "#e6d5ac",
  bridge: "#b08d5f",
  wall: "#6f655a",
  rock: "#7d7061",
  floor: "#efe4c8",
  door: "#a9713c",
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

const SHADOW = "#16303c";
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
      color = usual && shade < 4 ? mix(usual, SHADOW, 0.2 * shade) : this.#spare();
    }
    this.#taken.add(color);
    return color;
  }

  /** Hues a golden angle apart stay distinct for as long as possible; lightness drifts as well. */
  #spare(): string {
    const index = this.#spares++;
    const hue = 0.1 + index * GOLDEN_TURN, lightness = 185 - (index * 37) % 97;
    return colorOf([0, 1, 2].map((channel) => lightness + 55 * cosOfTurns(hue - channel / 3)));
  }
}

function customaryLook(symbol: string): Look | undefined {
  if (symbol === " ") return "floor";
  const looks = Object.keys(SYMBOLS_BY_LOOK) as Look[];
  return looks.find((look) => SYMBOLS_BY_LOOK[look]!.split(" ").includes(symbol));
}
