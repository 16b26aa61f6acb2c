// What an element's properties are, from its attributes, the style sheets and its parents.
import { InputError, type Origin } from "../../../core/errors.ts";
import type { ReadTag } from "../../xml.ts";

const INHERITED = {
  "fill": "black",
  "fill-opacity": "1",
  "fill-rule": "nonzero",
  "stroke": "none",
  "stroke-opacity": "1",
  "stroke-width": "1",
  "stroke-linecap": "butt",
  "stroke-linejoin": "miter",
  "stroke-miterlimit": "4",
  "stroke-dasharray": "none",
  "stroke-dashoffset": "0",
  "paint-order": "normal",
  "color": "black",
  "visibility": "visible",
  "marker": "none",
  "marker-start": "none",
  "marker-mid": "none",
  "marker-end": "none",
};
const OWN = {
  "display": "inline",
  "opacity": "1",
  "overflow": "hidden",
  "clip-path": "none",
  "stop-color": "black",
  "stop-opacity": "1",
  "mask": "none",
  "filter": "none",
  "vector-effect": "none",
  "mix-blend-mode": "normal",
  "transform": "none",
  "transform-origin": "0 0",
};

export type Style = typeof INHERITED & typeof OWN;
export const INITIAL_STYLE: Style = { ...INHERITED, ...OWN };

const MOST_RULES = 2_000;
const SIMPLE_SELECTOR = /^(\*|[\w-]+)?([.#][\w-]+)*$/;

type Declaration = [property: string, value: string];

export interface Rule {
  /** An element's name, `.class` and `#id`: it must have them all. */
  parts: string[];
  specificity: number;
  declarations: Declaration[];
}

export function refusal(what: string, advice: string, origin?: Origin): InputError {
  return new InputError(`${what} cannot be drawn in a tile. ${advice}, or use a PNG tile.`, origin);
}

/** The rules of `<style>` elements, weakest first. */
export function readRules(sheets: readonly ReadTag[]): Rule[] {
  const rules = sheets.flatMap(({ text, origin }) => {
    const css = withoutComments(text);
    const atRule = /@[\w-]+/.exec(css)?.[0];
    if (atRule) throw refusal(`a style sheet with ${atRule}`, "Remove it", origin);
    return css.split("}").slice(0, -1).flatMap((block) => {
      const [selectors, body = ""] = block.split("{");
      const declarations = readDeclarations(body);
      return selectors.split(",").map((selector) => ruleOf(selector.trim(), declarations, origin));
    });
  });
  if (rules.length > MOST_RULES) throw refusal("so long a style sheet", "Shorten it");
  return rules.sort((a, b) => a.specificity - b.specificity);
}

function ruleOf(selector: string, declarations: Declaration[], origin: Origin): Rule {
  if (!SIMPLE_SELECTOR.test(selector)) {
    throw refusal(`the selector "${selector}"`, "Select by element, class or id alone", origin);
  }
  const parts: string[] = selector.match(/[.#]?[\w-]+/g) ?? [];
  const specificity = parts.reduce((sum, [mark]) => sum + ({ "#": 1e6, ".": 1e3 }[mark] ?? 1), 0);
  return { parts, specificity, declarations };
}

function withoutComments(css: string): string {
  return css.replace(/\/\*[^]*?(\*\/|$)/g, "");
}

function readDeclarations(css: string): Declaration[] {
  return withoutComments(css).split(";").flatMap((declaration): Declaration[] => {
    const [property, ...rest] = declaration.split(":");
    const value = rest.join(":").trim();
    // Figma follows each plain colour with a wide-gamut one, for the renderers that know it.
    return value === "" || value.startsWith("color(")
      ? []
      : [[property.trim().toLowerCase(), value]];
  });
}

export function styleOf(
  { name, attributes }: ReadTag,
  parent: Style,
  rules: readonly Rule[],
): Style {
  const classes = (attributes.class ?? "").split(/\s+/).map((one) => `.${one}`);
  const marks = new Set([name, `#${attributes.id ?? ""}`, ...classes]);
  const declarations = [
    ...Object.entries(attributes) as Declaration[],
    ...rules.flatMap((rule) =>
      rule.parts.every((part) => marks.has(part)) ? rule.declarations : []
    ),
    ...readDeclarations(attributes.style ?? ""),
  ];
  const important = declarations.filter(([, value]) => value.endsWith("!important"));
  const style = { ...parent, ...OWN };
  for (const [property, written] of [...declarations, ...important]) {
    const value = written.replace("!important", "").trim(), key = property as keyof Style;
    if (Object.hasOwn(style, key) && value !== "") {
      style[key] = value === "inherit" ? parent[key] : value;
    }
  }
  return style;
}
