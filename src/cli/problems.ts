import { InputError } from "../core/errors.ts";

/** By its message, since an error from a worker has lost its code. */
const SYSTEM_ERROR = /^E[A-Z]+: |\(os error \d+\)/;

/** Bad input, a missing file, a full disk or a port in use: a stack trace would say nothing more. */
export function isUsersProblem(error: unknown): error is Error {
  return error instanceof InputError || error instanceof Error && SYSTEM_ERROR.test(error.message);
}
