import { untrack } from 'svelte';
import type { Failure } from '../backend/bindings';
import { asFailure } from '../backend/failure';
import { Job } from '../backend/job.svelte';
import type { Answer, Args, Command, Reply } from '../backend/shell';
import { project } from '../project/project.svelte';
import { Shelf, type Kept } from './shelf';

/** So that a run of edits starts one simulation. */
const AFTER_AN_EDIT_MS = 200;

/**
 * A simulation that follows its question and the project. Make it while a component starts, and show it
 * with `StudyStatus`. Its last value stays, `stale`, while it runs again, and if that fails or is stopped.
 * It also outlasts the component, so that a tab opens on what it last showed.
 */
export class Study<A, T> {
  #answer = $state.raw<Kept<A, T>>();
  #failed = $state.raw<{ key: string; failure: Failure }>();
  #stoppedAt = $state<string | null>(null);
  #key: () => string | null;
  #shelf: Shelf<A, T>;
  readonly job = new Job();

  /** While `question` gives null, nothing is run and there is no value. */
  constructor(name: string, question: () => A | null, ask: (args: A, job: Job) => Promise<Reply<T>>) {
    const args = $derived(question());
    const key = $derived(args === null ? null : JSON.stringify([project.revision, args]));
    this.#key = () => key;
    this.#shelf = new Shelf(name);
    let revision = untrack(() => project.revision);

    $effect(() => {
      const [asked, now] = untrack(() => [args, project.revision] as const);
      const wait = now === revision ? 0 : AFTER_AN_EDIT_MS;
      revision = now;
      if (key === null || asked === null || this.stopped) return;
      const kept = this.#shelf.take(asked);
      if (kept) this.#answer = kept;
      if (kept?.key === key) return;
      return this.#run(key, asked, ask, wait);
    });
  }

  /** Gives the way to stop it. */
  #run(key: string, args: A, ask: (args: A, job: Job) => Promise<Reply<T>>, wait: number) {
    let isWanted = true;
    const start = setTimeout(async () => {
      try {
        const { revision, value } = await ask(args, this.job);
        if (!isWanted || revision !== project.revision) return;
        [this.#answer, this.#failed] = [this.#shelf.put({ key, args, value }), undefined];
      } catch (error) {
        const failure = asFailure(error);
        if (isWanted && failure.code !== 'stale') this.#failed = { key, failure };
      }
    }, wait);
    return () => {
      isWanted = false;
      clearTimeout(start);
      this.job.stop();
    };
  }

  /** From 0 to 1, once a run has taken long enough to be worth showing. */
  get progress(): number | null {
    return this.job.progress?.fraction ?? null;
  }

  get value(): T | undefined {
    return this.#key() === null ? undefined : this.#answer?.value;
  }

  /** The question that `value` answers. */
  get args(): A | undefined {
    return this.#key() === null ? undefined : this.#answer?.args;
  }

  get failure(): Failure | undefined {
    return this.#failed?.key === this.#key() ? this.#failed.failure : undefined;
  }

  get stale(): boolean {
    return this.#key() !== null && this.#key() !== this.#answer?.key;
  }

  /** Until the next edit, or `resume`. */
  get stopped(): boolean {
    return this.#stoppedAt !== null && this.#stoppedAt === this.#key();
  }

  stop() {
    this.#stoppedAt = this.#key();
  }

  resume() {
    this.#stoppedAt = null;
  }
}

export function study<C extends Command>(command: C, question: () => Args<C> | null) {
  return new Study<Args<C>, Answer<C>>(command, question, (args, job) => job.send(command, args));
}
