import { untrack } from 'svelte';
import type { Failure } from '../backend/bindings';
import { asFailure } from '../backend/failure';
import type { Job } from '../backend/job.svelte';
import { call, type Answer, type Args, type Command } from '../backend/shell';
import { coalesced } from '../lib/scheduling';
import { project } from './project.svelte';

interface Outcome<A, T> {
  key: string;
  args: A;
  value?: T;
  failure?: Failure;
}

/**
 * An answer that follows its question and the project. Make it while a component starts.
 *
 * One request is in flight at a time. An answer to an older revision is dropped. One to an older question
 * is kept, or a drag would show nothing until it paused, and is `stale` until its successor comes.
 */
export class Query<A, T> {
  #outcome = $state.raw<Outcome<A, T>>();
  #key: () => string | null;

  /** While `question` gives null, nothing is asked and there is no value. */
  constructor(question: () => A | null, ask: (args: A) => Promise<T>) {
    const args = $derived(question());
    const key = $derived(args === null ? null : JSON.stringify([project.revision, args]));
    this.#key = () => key;
    const request = coalesced();

    $effect(() => {
      const asked = { key, args: untrack(() => args), revision: untrack(() => project.revision) };
      if (asked.key === null) this.#outcome = undefined;
      request(async () => {
        if (asked.key === null || asked.args === null) return;
        const result = await ask(asked.args).then(
          (value) => ({ value, isGone: false }),
          (error: unknown) => ({ failure: asFailure(error), isGone: asFailure(error).code === 'stale' }),
        );
        if (result.isGone || asked.revision !== project.revision) return;
        this.#outcome = { key: asked.key, args: asked.args, ...result };
      });
    });
  }

  get #wanted() {
    return this.#key() === null ? undefined : this.#outcome;
  }

  get value(): T | undefined {
    return this.#wanted?.value;
  }

  get failure(): Failure | undefined {
    return this.#wanted?.failure;
  }

  /** The question that `value` answers. */
  get args(): A | undefined {
    return this.#wanted?.args;
  }

  get stale(): boolean {
    return this.#key() !== null && this.#key() !== this.#outcome?.key;
  }
}

export function query<C extends Command>(command: C, question: () => Args<C> | null, job?: Job) {
  return new Query<Args<C>, Answer<C>>(question, (args) =>
    job ? job.call(command, args) : call(command, args),
  );
}
