import { InvalidArgumentError } from "commander";

/** The end of a help page, from each call (after "wayloom") to what it does. */
export function examples(purposeByCall: Record<string, string>): string {
  const width = Math.max(...Object.keys(purposeByCall).map((call) => call.length));
  const lines = Object.entries(purposeByCall)
    .map(([call, purpose]) => `  wayloom ${call.padEnd(width)}  # ${purpose}`);
  return `\nExamples:\n${lines.join("\n")}`;
}

/** Parses an option that is a whole number within bounds. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}
