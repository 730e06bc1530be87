// Type-ahead for a cell that holds one of a list.

export interface Choice {
  value: string;
  detail: string;
  /** Given for a choice that is yet to be made, such as a new label. It is never taken unasked. */
  make?: () => unknown;
}

/** The choices that hold a text. */
export type Choices = (text: string) => Promise<Choice[]>;

/** The backend lists no more than this, so a longer list may lack the very one that was typed. */
const MOST_LISTED = 200;

/** The place of the choice that a text stands for: the same, one of that name, or one that starts so. Or -1. */
export function likeliest(choices: Choice[], text: string): number {
  const wanted = text.trim().toLowerCase();
  const first = (test: (value: string, name: string) => boolean) =>
    choices.findIndex(({ value, detail, make }) => !make && test(value.toLowerCase(), detail.toLowerCase()));
  const same = first((value) => value === wanted);
  if (same >= 0 || wanted === '' || choices.length >= MOST_LISTED) return same;
  const named = first((_, name) => name === wanted);
  return named >= 0 ? named : first((value) => value.startsWith(wanted));
}

/** The list under a field. */
export class TypeAhead {
  options = $state.raw<Choice[]>([]);
  active = $state(-1);
  /** Until the arrows are used the text decides, since the list may be lagging behind it. */
  #isSteered = false;
  #asked = 0;

  /** Lists the choices that hold `filter`, and points at the one that `text` stands for. */
  async ask(choices: Choices, filter: string, text = filter) {
    const asked = (this.#asked += 1);
    this.#isSteered = false;
    const options = await choices(filter).catch(() => []);
    if (asked !== this.#asked) return;
    this.options = options;
    this.active = likeliest(options, text);
  }

  close() {
    this.#asked += 1;
    this.#isSteered = false;
    this.options = [];
  }

  /** Answers whether the key moved through the list. */
  steer({ key }: KeyboardEvent): boolean {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (!step || this.options.length === 0) return false;
    this.point(Math.max(0, Math.min(this.active + step, this.options.length - 1)));
    return true;
  }

  point(index: number) {
    this.active = index;
    this.#isSteered = true;
  }

  /** Closes the list, and gives what was pointed at, or else what was typed. */
  take(typed: string): string {
    const choice = this.#isSteered ? this.options[this.active] : undefined;
    this.close();
    choice?.make?.();
    return choice?.value ?? typed;
  }
}
