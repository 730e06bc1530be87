import { expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { userAgent: 'Windows' });
const { pressed } = await import('./keys');

const control = (key: string, code: string) =>
  ({ key, code, ctrlKey: true, metaKey: false, shiftKey: false, altKey: false }) as KeyboardEvent;

test('a shortcut works on a Russian layout by the place of its key', () => {
  expect(pressed(control('я', 'KeyZ'), 'Ctrl+Z')).toBe(true);
  expect(pressed(control('х', 'BracketLeft'), 'Ctrl+[')).toBe(true);
});

test('on a French layout it follows the letter, and not the place', () => {
  expect(pressed(control('z', 'KeyW'), 'Ctrl+Z')).toBe(true);
  expect(pressed(control('z', 'KeyW'), 'Ctrl+W')).toBe(false);
});
