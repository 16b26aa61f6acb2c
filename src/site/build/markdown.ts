import markdownIt, { type MarkdownIt } from "markdown-it";
import attrs from "markdown-it-attrs";
import deflist from "markdown-it-deflist";

// Lume's own set-up, so that the two hosts agree.
export const markdown: Pick<MarkdownIt, "render"> = markdownIt({ html: true })
  .disable("code")
  .use(attrs)
  .use(deflist);
