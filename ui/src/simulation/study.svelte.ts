import { untrack } from 'svelte';
import type { Failure } from '../backend/bindings';
import { asFailure } from '../backend/failure';
import { Job } from '../backend/job.svelte';
import type { Answer, Args, Command } from '../backend/shell';
import { project } from '../project/project.svelte';

/** So that a run of edits starts one simulation. */
const AFTER_AN_EDIT_MS = 200;
const MOST_KEPT = 40;

interface Kept<T> {
  /** The question and the revision that it answers. */
  key: string;
  value: T;
}

/** The last answers of the open project's studies, by command and question, the oldest first. */
// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing follows it
const shelf = new Map<string, Kept<unknown>>();

export const forgetStudies = () => shelf.clear();

function keep(question: string, answer: Kept<unknown>) {
  shelf.delete(question);
  shelf.set(question, answer);
  for (const old of [...shelf.keys()].slice(0, -MOST_KEPT)) shelf.delete(old);
}

/**
 * A simulation that follows its question and the project. Make it while a component starts, and show it
 * with `StudyStatus`. Its last value stays, `stale`, while it runs again, and if that fails or is stopped.
 * It also outlasts the component, so that a tab opens on what it last showed.
 */
export class Study<C extends Command> {
  #answer = $state.raw<Kept<Answer<C>>>();
  #failed = $state.raw<{ key: string; failure: Failure }>();
  #stoppedAt = $state<string | null>(null);
  #key: () => string | null;
  #command: C;
  readonly job = new Job();

  /** While `question` gives null, nothing is run and there is no value. */
  constructor(command: C, question: () => Args<C> | null) {
    const args = $derived(question());
    const key = $derived(args === null ? null : JSON.stringify([project.revision, args]));
    this.#key = () => key;
    this.#command = command;
    let revision = untrack(() => project.revision);

    $effect(() => {
      const [asked, now] = untrack(() => [args, project.revision] as const);
      const wait = now === revision ? 0 : AFTER_AN_EDIT_MS;
      revision = now;
      if (key === null || asked === null || this.stopped) return;
      const kept = shelf.get(JSON.stringify([command, asked])) as Kept<Answer<C>> | undefined;
      if (kept) this.#answer = kept;
      if (kept?.key === key) return;
      return this.#run(key, asked, wait);
    });
  }

  /** Gives the way to stop it. */
  #run(key: string, args: Args<C>, wait: number) {
    let isWanted = true;
    const start = setTimeout(async () => {
      try {
        const { revision, value } = await this.job.send(this.#command, args);
        if (!isWanted || revision !== project.revision) return;
        [this.#answer, this.#failed] = [{ key, value }, undefined];
        keep(JSON.stringify([this.#command, args]), { key, value });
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

  get value(): Answer<C> | undefined {
    return this.#key() === null ? undefined : this.#answer?.value;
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
  return new Study(command, question);
}
