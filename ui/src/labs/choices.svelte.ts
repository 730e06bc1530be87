import { Stored } from '../lib/stored.svelte';
import { project } from '../project/project.svelte';

/** What was chosen in a lab, laid over what the project has. It outlives the window, and is no edit. */
export class Choices<T extends object> {
  #changed: Stored<Partial<T>>;
  #usual: () => T | undefined;

  constructor(scenario: string, lab: string, usual: () => T | undefined) {
    this.#changed = new Stored<Partial<T>>(`labs.${project.outline.path}.${scenario}.${lab}`, {});
    this.#usual = usual;
  }

  get value(): T | undefined {
    const usual = this.#usual();
    return usual && { ...usual, ...this.#changed.value };
  }

  get isChanged(): boolean {
    return JSON.stringify(this.value) !== JSON.stringify(this.#usual());
  }

  set(changes: Partial<T>) {
    this.#changed.value = { ...this.#changed.value, ...changes };
  }

  reset() {
    this.#changed.value = {};
  }
}
