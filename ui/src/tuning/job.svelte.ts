import type { JobState } from '../backend/bindings';
import { asFailure } from '../backend/failure';
import { call, type Answer, type Args } from '../backend/shell';
import { project } from '../project/project.svelte';

type JobCommand = 'influences' | 'propose' | 'sweep' | 'pace';

type Question<C extends JobCommand> = Omit<Args<C>, 'ticket'>;

const ASK_EVERY_MS = 200;

/** A long command, with its progress, its answer so far, and a way to stop it. Starting it again stops the last. */
export class Job<C extends JobCommand> {
  value = $state.raw<Answer<C>>();
  failure = $state<string | null>(null);
  /** Null while it is not running. */
  progress = $state.raw<JobState | null>(null);
  #revision = $state(-1);
  /** The project has changed since `value` was worked out. */
  readonly isOutdated = $derived(this.value !== undefined && this.#revision !== project.revision);
  #question = $state('');
  #command: C;
  #ticket = 0;

  constructor(command: C) {
    this.#command = command;
  }

  /** Whether `value` answers this question, and not an earlier one. */
  answers(args: Question<C>) {
    return this.#question === JSON.stringify(args);
  }

  async start(args: Question<C>): Promise<Answer<C> | undefined> {
    this.stop();
    const ticket = (this.#ticket = Math.ceil(Math.random() * (2 ** 32 - 1)));
    const isWanted = () => this.#ticket === ticket;
    [this.progress, this.failure] = [{ fraction: 0, so_far: null }, null];
    await project.settled();
    const revision = project.revision;
    const timer = setInterval(async () => {
      const progress = await call('job_state', { ticket });
      if (isWanted() && this.progress) this.progress = progress;
    }, ASK_EVERY_MS);
    try {
      const value = await call(this.#command, { ...args, ticket } as Args<C>);
      if (!isWanted()) return undefined;
      [this.value, this.#revision, this.#question] = [value, revision, JSON.stringify(args)];
      return value;
    } catch (error) {
      if (isWanted()) [this.value, this.failure] = [undefined, asFailure(error).message];
      return undefined;
    } finally {
      clearInterval(timer);
      if (isWanted()) this.progress = null;
    }
  }

  /** It then answers with what it has. */
  stop() {
    if (this.progress) void call('stop_study', { ticket: this.#ticket });
  }

  /** Stops it, and forgets its answer. */
  clear() {
    this.stop();
    this.#ticket = 0;
    [this.value, this.progress, this.failure] = [undefined, null, null];
  }
}
