import type { Failure } from './bindings';

/** Whatever a command rejected with, as a `Failure`. The shell's own errors are plain text. */
export function asFailure(error: unknown): Failure {
  const isFailure = typeof error === 'object' && error !== null && 'code' in error && 'message' in error;
  return isFailure ? (error as Failure) : { code: 'internal', message: String(error) };
}

/** Why the work was refused, to show beside its cause. Null if it was done. */
export function refusal(work: Promise<unknown>): Promise<string | null> {
  return work.then(
    () => null,
    (error: unknown) => asFailure(error).message,
  );
}
