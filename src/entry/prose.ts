// Tells a page's prose from its code and its comments, without rendering it.

const FENCED_CODE =
  /^[ \t>]*(?:[-*+] +|\d+[.)] +)?(?<fence>`{3,}(?=[^`\n]*$)|~{3,})[^]*?(?:\n[ \t>]*\k<fence>[`~]*[ \t]*$|(?![^]))/;
const INLINE_CODE = /(?<!`)(?<ticks>`+)(?!`)(?:[^\n]|\n(?!\s*(?:\n|<!--)))+?(?<!`)\k<ticks>(?!`)/;
const RAW_TEXT = /<(?<tag>script|style|textarea)\b[^]*?<\/\k<tag>>/;
const ESCAPE = /\\[\\`<]/;
/** One that starts a line and is never closed hides the rest of the page. */
const COMMENT = /(?<comment><!--(?:-?>|[^]*?-->)|(?<=^[ \t]*)<!--[^]*)/;
const NOT_PROSE = new RegExp(
  [FENCED_CODE, INLINE_CODE, RAW_TEXT, ESCAPE, COMMENT].map(({ source }) => source).join("|"),
  "gim",
);
/** Blogs cut a post's excerpt here. */
const EXCERPT_END = /^<!--\s*more\s*-->$/i;
const OTHER_CODE = /<pre\b[^]*?<\/pre>|(?<=^\n*|\n\n)(?:(?: {4}|\t).*\n*)+/gi;

/** Empties each HTML comment. Its marks stay, since it may separate two lists or paragraphs. */
export function emptyComments(markdown: string): string {
  return markdown.replace(
    NOT_PROSE,
    (part, ...rest) => rest.at(-1).comment && !EXCERPT_END.test(part) ? "<!---->" : part,
  );
}

/** The lines of a page, with its code and comments cut out of them. */
export function proseLines(markdown: string): string[] {
  const lineEnds = (part: string): string => part.replace(/[^\n]/g, "");
  return markdown.replace(OTHER_CODE, lineEnds).replace(NOT_PROSE, lineEnds).split("\n");
}
