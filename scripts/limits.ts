// docs/limits.md, from the comment above each limit.
import { readFileSync } from "node:fs";
import { LIMITS } from "../src/core/limits.ts";
import { formatNumber } from "../src/core/words.ts";

const LEAD = `# Limits

<!-- \`deno task docs\` writes this page from src/core/limits.ts. -->

Input past a limit is refused with its file and line, and before memory is set aside for it. The
range of each option is in the [option reference](options.md).

| what | limit |
| --- | ---: |
`;

export function limitsPage(): string {
  const source = readFileSync(new URL("../src/core/limits.ts", import.meta.url), "utf8");
  const rows = Object.entries(LIMITS).map(([name, most]) => {
    const [, comment] = new RegExp(`/\\*\\* (.*)\\. \\*/\\n  ${name}:`).exec(source)!;
    return `| ${comment} | ${formatNumber(most)} |\n`;
  });
  return LEAD + rows.join("");
}
