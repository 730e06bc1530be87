/** Runs jobs one after another, in the order given, whether or not they fail. */
export function serial(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/** Runs one job at a time. Of those that arrive meanwhile, only the newest runs. */
export function coalesced(): (job: () => Promise<void>) => void {
  let isRunning = false;
  let waiting: (() => Promise<void>) | undefined;

  function next() {
    const job = waiting;
    waiting = undefined;
    isRunning = job !== undefined;
    void job?.().then(next, next);
  }

  return (job) => {
    waiting = job;
    if (!isRunning) next();
  };
}
