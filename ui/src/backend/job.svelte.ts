import { onDestroy } from 'svelte';
import type { Progress } from './bindings';
import { call, send, type Answer, type Args, type Command, type Reply } from './shell';

/** Runs commands that may take long: it knows how far they are, and can stop them. */
export class Job {
  /** Null until a command has run long enough to be worth showing, and after the last has ended. */
  progress = $state.raw<Progress | null>(null);
  #running: number[] = [];

  async send<C extends Command>(command: C, args: Args<C>): Promise<Reply<Answer<C>>> {
    const id = Math.floor(Math.random() * 2 ** 32);
    const onprogress = (progress: Progress) => {
      if (this.#running.at(-1) === id) this.progress = progress;
    };
    this.#running.push(id);
    try {
      return await send(command, args, { id, onprogress });
    } finally {
      this.#running = this.#running.filter((other) => other !== id);
      if (this.#running.length === 0) this.progress = null;
    }
  }

  async call<C extends Command>(command: C, args: Args<C>): Promise<Answer<C>> {
    return (await this.send(command, args)).value;
  }

  /** A stopped command fails as `stale`, or answers with what it has. */
  stop() {
    for (const job of this.#running) void call('cancel', { job });
  }
}

/** A job that stops when the component that is starting goes away. */
export function componentJob(): Job {
  const job = new Job();
  onDestroy(() => job.stop());
  return job;
}
