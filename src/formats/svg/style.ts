// What an element's properties are, from its attributes, the style sheets and its parents.
import { InputError, type Origin } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { ReadTag } from "../xml.ts";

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

export type SvgStyle = typeof INHERITED & typeof OWN;
export const INITIAL_STYLE: SvgStyle = { ...INHERITED, ...OWN };

const SIMPLE_SELECTOR = /^(\*|[\w-]+)?([.#][\w-]+)*$/;

/**
 * Values that a plain renderer ignores: SVG-Edit's "null", and the wide-gamut and dark-mode
 * colours that Figma and draw.io write after a plain one.
 */
const IGNORED_VALUE = /^(|null|undefined|(color|light-dark)\(.*)$/;

type Declaration = [property: string, value: string];

export interface CssRule {
  /** An element's name, `.class` and `#id`: it must have them all. */
  parts: string[];
  specificity: number;
  declarations: Declaration[];
}

const ADVICE_BY_PROPERTY: [keyof SvgStyle, string][] = [
  ["mask", "Flatten the shapes or outline the stroke"],
  ["filter", "Remove the blur or shadow"],
  ["mix-blend-mode", "Use the normal blend mode"],
  ["vector-effect", "Convert the stroke to a path"],
  ["transform-origin", "Apply the transform"],
  ["marker", "Convert the stroke to a path"],
  ["marker-start", "Convert the stroke to a path"],
  ["marker-mid", "Convert the stroke to a path"],
  ["marker-end", "Convert the stroke to a path"],
];

/** Refuses a property that would change the picture, and that plain paths cannot show. */
export function checkDrawable(style: SvgStyle): void {
  for (const [property, advice] of ADVICE_BY_PROPERTY) {
    const isIdle = property === "transform-origin" && style.transform === "none" ||
      property === "vector-effect" && style.stroke === "none";
    if (!isIdle && style[property] !== INITIAL_STYLE[property]) {
      throw refusal(`a ${property}`, advice);
    }
  }
}

export function refusal(what: string, advice: string, origin?: Origin): InputError {
  return new InputError(`${what} cannot be drawn. ${advice}, or use a PNG.`, origin);
}

/** The rules of `<style>` elements, weakest first. */
export function readRules(sheets: readonly ReadTag[]): CssRule[] {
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
  if (rules.length > LIMITS.svgRules) throw refusal("so long a style sheet", "Shorten it");
  return rules.sort((a, b) => a.specificity - b.specificity);
}

function ruleOf(selector: string, declarations: Declaration[], origin: Origin): CssRule {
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
  return withoutComments(css).split(";").map((declaration) => {
    const [property, ...rest] = declaration.split(":");
    return [property.trim().toLowerCase(), rest.join(":").trim()];
  });
}

export function styleOf(
  { name, attributes }: ReadTag,
  parent: SvgStyle,
  rules: readonly CssRule[],
): SvgStyle {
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
    const value = written.replace("!important", "").trim(), key = property as keyof SvgStyle;
    if (!Object.hasOwn(style, key) || IGNORED_VALUE.test(value)) continue;
    const isCaseless = key !== "transform" && !value.includes("#");
    style[key] = value === "inherit" ? parent[key] : isCaseless ? value.toLowerCase() : value;
  }
  return style;
}
