import markdownIt, { type MarkdownIt } from "markdown-it";
import attrs from "markdown-it-attrs";
import deflist from "markdown-it-deflist";

/** Lume's own set-up, so that the two hosts agree. */
export function createMarkdown(): MarkdownIt {
  return markdownIt({ html: true }).disable("code").use(attrs).use(deflist);
}

export const markdown: Pick<MarkdownIt, "render"> = createMarkdown();
