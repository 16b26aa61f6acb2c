/** The keys that lead to an option, from `map:` down: `["routes", 0, "from"]`. */
export type OptionPath = readonly (string | number)[];

/** Where a problem lies. Each layer fills in what it knows as the error passes through it. */
export interface Origin {
  file?: string;
  /** From 1. Without `file`, it counts within the text of `option`, such as an inline sample. */
  line?: number;
  column?: number;
  option?: OptionPath;
  /** Other options that share the blame, such as the second of two pins that clash. */
  others?: readonly OptionPath[];
}

/** A problem with the user's files, to be shown without a stack trace. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(readonly problem: string, readonly origin: Origin = {}) {
    const { file, line, column } = origin;
    const place = [file, line, column].filter((part) => part !== undefined).join(":");
    super(file === undefined ? problem : `${place}: ${problem}`);
  }
}

/** Runs `action`, and gives any `InputError` from it the parts of `origin` that it lacks. */
export function blame<Result>(origin: Origin, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.problem, { ...origin, ...error.origin });
  }
}

/** By its message, since an error from a worker has lost its code. */
const SYSTEM_ERROR = /^E[A-Z]+: |\(os error \d+\)/;

/** Bad input, a missing file, a full disk or a port in use: a stack trace would say nothing more. */
export function isUsersProblem(error: unknown): error is Error {
  return error instanceof InputError || error instanceof Error && SYSTEM_ERROR.test(error.message);
}
