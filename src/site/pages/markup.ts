import { escapeMarkup } from "../../core/words.ts";

/** HTML or XML that is ready to write. Anything else put into `markup` is escaped as text. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Fragment = Markup | string | number | false | undefined | readonly Fragment[];

export function markup(strings: TemplateStringsArray, ...contents: Fragment[]): Markup {
  // The template's own indentation is for reading the source, not the page.
  const parts = strings.map((part, index) => part.replace(/\n\s+/g, "\n") + write(contents[index]));
  return new Markup(parts.join(""));
}

function write(content: Fragment): string {
  if (content === undefined || content === false) return "";
  if (content instanceof Markup) return content.source;
  return typeof content === "object" ? content.map(write).join("") : escapeMarkup(String(content));
}
