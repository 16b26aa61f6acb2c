import type * as z from "zod";
import { InputError, type OptionPath } from "../../core/errors.ts";

type Issue = z.core.$ZodIssue;

/** Checks a value, or throws an `InputError` that blames the option at fault. */
export function check<Output>(schema: z.ZodType<Output>, value: unknown): Output {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const { path, message, input } = mostTelling(result.error.issues);
  const isMissing = input === undefined && message.startsWith("must");
  const problem = `${nameOf(path)} ${isMissing ? `is missing: it ${message}` : message}`;
  throw new InputError(problem.trim(), { option: path as OptionPath });
}

function mostTelling(issues: readonly Issue[]): Issue {
  // A misspelt key explains the missing one beside it, so it goes first.
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  if (issue.code === "unrecognized_keys") return { ...issue, path: [...issue.path, issue.keys[0]] };
  if (issue.code !== "invalid_union") return issue;
  // Of a union's forms, the author meant the one that failed furthest in.
  const [deepest] = issue.errors.map(mostTelling).sort((a, b) => b.path.length - a.path.length);
  const isTelling = deepest?.path.length > 0 || issue.message === "Invalid input";
  return deepest && isTelling ? { ...deepest, path: [...issue.path, ...deepest.path] } : issue;
}

/** What a message calls the value at `path`. */
export function nameOf(path: readonly PropertyKey[]): string {
  const key = path.findLast((step) => typeof step === "string");
  if (key === undefined) return "this";
  return typeof path.at(-1) === "number" ? `an item of "${key}"` : `"${key}"`;
}
