import { expect, test, vi } from 'vitest';
import { coalesced, serial } from './scheduling';

function gate() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

test('serial jobs wait for each other, and outlive a failure', async () => {
  const enqueue = serial();
  const slow = gate();
  const ran: string[] = [];
  const first = enqueue(() => slow.opened.then(() => Promise.reject(new Error('refused'))));
  const second = enqueue(async () => ran.push('second'));
  await new Promise((resolve) => setTimeout(resolve));
  expect(ran).toEqual([]);
  slow.open();
  await expect(first).rejects.toThrow('refused');
  await second;
  expect(ran).toEqual(['second']);
});

test('coalescing runs the first job and the newest, and skips those between', async () => {
  const request = coalesced();
  const slow = gate();
  const ran: number[] = [];
  for (const value of [1, 2, 3, 4]) {
    request(() => {
      ran.push(value);
      return slow.opened;
    });
  }
  expect(ran).toEqual([1]);
  slow.open();
  await vi.waitFor(() => expect(ran).toEqual([1, 4]));
});
