// The open project's outline, and the one queue that every change goes through.

import type { Assignment, Edited, Input, Outline } from '../backend/bindings';
import type { Job } from '../backend/job.svelte';
import { call, type Answer, type Args, type Command } from '../backend/shell';
import { toasts, type Toast } from '../design/toasts.svelte';
import { serial } from '../lib/scheduling';

type Answering<T> = { [C in Command]: Answer<C> extends T ? C : never }[Command];

/** Stands in while no project is open, so that a view that is being torn down has something to read. */
const CLOSED: Outline = {
  revision: -1,
  id: '',
  path: '',
  title: '',
  note: '',
  constants: [],
  tables: [],
  curves: [],
  rules: [],
  scenarios: [],
  searches: [],
  matchups: [],
  charts: [],
  profiles: [],
  targets: [],
  problems: [],
  undo: null,
  redo: null,
  review: {
    snapshots: [],
    variants: [],
    comments: [],
    pinned: [],
    observed: [],
    what_ifs: null,
    has_unkept_what_ifs: false,
  },
};

class Project {
  outline = $state.raw(CLOSED);
  readonly isOpen = $derived(this.outline !== CLOSED);
  readonly revision = $derived(this.outline.revision);
  #enqueue = serial();
  #notes: Toast[] = [];
  #prepared: Promise<unknown> = Promise.resolve();

  #change<C extends Command>(
    command: C,
    args: Args<C>,
    outlineOf: (answer: Answer<C>) => Outline | null,
    job?: Job,
  ) {
    return this.#enqueue(async () => {
      const answer = await (job ? job.call(command, args) : call(command, args));
      this.outline = outlineOf(answer) ?? CLOSED;
      return answer;
    });
  }

  async edit<C extends Answering<Edited>>(command: C, args: Args<C>, job?: Job): Promise<Edited> {
    const edited: Edited = await this.#change(command, args, (answer) => answer.outline, job);
    toasts.dismissErrors();
    // The notes on an earlier change would be taken for this one's.
    if (command === 'undo' || edited.notes.length > 0) this.#notes.forEach((note) => toasts.dismiss(note));
    if (edited.notes.length > 0) this.#notes = edited.notes.map((note) => toasts.show('warn', note));
    return edited;
  }

  set(id: string, field: string, input: Input) {
    return this.apply([{ id, field, input }]);
  }

  apply(changes: Assignment[]) {
    return this.edit('set', { changes });
  }

  import(args: Args<'import'>, job?: Job) {
    return this.#change('import', args, (imported) => imported.outline, job);
  }

  async switchTo<C extends Answering<Outline>>(command: C, args: Args<C>) {
    await this.#prepared;
    return this.#change(command, args, (outline) => outline);
  }

  /** Picks up what other programs have written to the file. */
  refresh() {
    return this.#change('outline', {}, (outline) => outline);
  }

  /** Waits outside the queue, so that edits go on. An edit stops the simulation. */
  async simulateTarget() {
    const { revision, targets } = await call('simulate_target', {});
    if (revision === this.revision) this.outline = { ...this.outline, targets };
  }

  async close() {
    await this.#prepared;
    return this.#change('close_project', {}, () => null);
  }

  /** For a change that must ask the backend something first. Undoing, closing and quitting wait for it. */
  prepare<T>(work: Promise<T>): Promise<T> {
    this.#prepared = Promise.allSettled([this.#prepared, work]).then(() => {});
    return work;
  }

  /** Waits for the changes that were sent. Unlike `settled`, it can be used while preparing one. */
  stored() {
    return this.#enqueue(async () => {});
  }

  /** Waits for the changes under way, so that what is read next includes them. */
  async settled() {
    await this.#prepared;
    await this.stored();
  }
}

export const project = new Project();
