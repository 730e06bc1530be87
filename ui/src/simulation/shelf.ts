// The last answers of the open project's studies.

export interface Kept<A, T> {
  /** The question and the revision that it answers. */
  key: string;
  args: A;
  value: T;
}

const MOST_KEPT = 40;
const kept = new Map<string, Kept<unknown, unknown>>();

/** The answers of one command. Those of all commands that are oldest make room. */
export class Shelf<A, T> {
  #command: string;

  constructor(command: string) {
    this.#command = command;
  }

  #label(args: A): string {
    return JSON.stringify([this.#command, args]);
  }

  take(args: A): Kept<A, T> | undefined {
    return kept.get(this.#label(args)) as Kept<A, T> | undefined;
  }

  put(answer: Kept<A, T>): Kept<A, T> {
    const label = this.#label(answer.args);
    kept.delete(label);
    kept.set(label, answer);
    for (const old of [...kept.keys()].slice(0, -MOST_KEPT)) kept.delete(old);
    return answer;
  }
}

export function clearShelves(): void {
  kept.clear();
}
