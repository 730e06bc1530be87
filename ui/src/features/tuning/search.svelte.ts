import { asFailure } from '../../backend/failure';
import { Job } from '../../backend/job.svelte';
import type { Answer, Args } from '../../backend/shell';
import { project } from '../../project/project.svelte';

type SearchCommand = 'influences' | 'propose' | 'sweep' | 'pace' | 'arrivals';

/** A job that the user starts, with its last answer. Starting it again stops the last. */
export class Search<C extends SearchCommand> extends Job {
  value = $state.raw<Answer<C>>();
  failure = $state<string | null>(null);
  #revision = $state(-1);
  /** The project has changed since `value` was worked out. */
  readonly isOutdated = $derived(this.value !== undefined && this.#revision !== project.revision);
  #question = $state('');
  #command: C;
  #starts = 0;

  constructor(command: C) {
    super();
    this.#command = command;
  }

  /** Whether `value` answers this question, and not an earlier one. */
  answers(args: Args<C>) {
    return this.#question === JSON.stringify(args);
  }

  async start(args: Args<C>): Promise<Answer<C> | undefined> {
    this.stop();
    const start = (this.#starts += 1);
    const isWanted = () => this.#starts === start;
    [this.progress, this.failure] = [{ stage: '', fraction: 0, so_far: null }, null];
    await project.settled();
    if (!isWanted()) return undefined;
    try {
      const { value, revision } = await this.send(this.#command, args);
      if (!isWanted()) return undefined;
      [this.value, this.#revision, this.#question] = [value, revision, JSON.stringify(args)];
      return value;
    } catch (error) {
      if (isWanted()) [this.value, this.failure] = [undefined, asFailure(error).message];
      return undefined;
    } finally {
      if (isWanted()) this.progress = null;
    }
  }

  /** Stops it, and forgets its answer. */
  clear() {
    this.stop();
    this.#starts += 1;
    [this.value, this.progress, this.failure] = [undefined, null, null];
  }
}
