import { SvelteMap } from 'svelte/reactivity';
import type { TimeUnit } from '../backend/bindings';
import type { Answer } from '../backend/shell';
import { study, type Study } from '../scenarios/study.svelte';

/** By journey, so that its tabs agree. */
const personas = new SvelteMap<string, string>();

export const shown = $state<{ unit: TimeUnit | undefined }>({ unit: 'hours' });

export const UNITS: { value: TimeUnit; label: string }[] = [
  { value: 'hours', label: 'Hours of play' },
  { value: 'days', label: 'Calendar days' },
];

type Command = 'journey_report' | 'journey_milestones';
type Question = { id: string; persona: string | null; first_look: boolean };

/** A study of a few players that comes at once, and then of them all. Make it while a component starts. */
export class Glimpsed<C extends Command> {
  #id: () => string;
  #few: Study<Question, Answer<C>>;
  #all: Study<Question, Answer<C>>;

  constructor(command: C, id: () => string) {
    this.#id = id;
    const ask = (question: () => Question | null) =>
      study<Command>(command, question) as Study<Question, Answer<C>>;
    this.#few = ask(() => this.#question(true));
    this.#all = ask(() => (this.#few.stale ? null : this.#question(false)));
  }

  #question(first_look: boolean): Question {
    return { id: this.#id(), persona: personas.get(this.#id()) ?? null, first_look };
  }

  get isEstimate(): boolean {
    return this.#few.stale || this.#all.stale;
  }

  /** The one that is running, or that has the last word. */
  get study(): Study<Question, Answer<C>> {
    return this.#few.stale ? this.#few : this.#all;
  }

  get value(): Answer<C> | undefined {
    return this.isEstimate ? this.#few.value : this.#all.value;
  }

  get stale(): boolean {
    return this.#few.stale;
  }

  /** Asks about the same players as `value` does, so that nothing is simulated again. */
  get question(): Question {
    return this.#question(this.isEstimate);
  }

  choose(persona: string) {
    personas.set(this.#id(), persona);
  }
}

export type Journey = Glimpsed<'journey_report'>;

export function journeyOf(id: () => string): Journey {
  return new Glimpsed('journey_report', id);
}
