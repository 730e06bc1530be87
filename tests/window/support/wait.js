import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';

const PATIENCE_MS = 30_000;

/** Tries until `attempt` no longer throws, and gives its result. In the end it throws the last error. */
export async function eventually(attempt, patience = PATIENCE_MS) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await pause(30);
    }
  }
}

/** Waits until `read` gives `expected`, or text that matches it. */
export function becomes(read, expected, patience = PATIENCE_MS) {
  return eventually(async () => {
    const actual = await read();
    if (expected instanceof RegExp) assert.match(actual, expected);
    else assert.deepEqual(actual, expected);
  }, patience);
}
