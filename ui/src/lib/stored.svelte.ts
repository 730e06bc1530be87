/** A preference that outlives the window. View state is never kept in the project. */
export class Stored<T> {
  #key: string;
  #value: T;

  constructor(key: string, fallback: T) {
    this.#key = key;
    this.#value = $state.raw(read<T>(key) ?? fallback);
  }

  get value(): T {
    return this.#value;
  }

  set value(value: T) {
    this.#value = value;
    localStorage.setItem(this.#key, JSON.stringify(value));
  }
}

function read<T>(key: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? 'null') as T | null;
  } catch {
    return null;
  }
}
