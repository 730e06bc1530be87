import { expect, test } from 'vitest';
import { moved } from './movement';

const extent = { rows: 30, columns: 4, page: 12 };

function press(row: number, column: number, keys: string) {
  const key = keys.split('+').at(-1) ?? '';
  const held = { shiftKey: keys.includes('Shift'), ctrlKey: keys.includes('Ctrl'), metaKey: false };
  const to = moved({ row, column }, { key, ...held }, extent);
  return to && [to.row, to.column];
}

test.each([
  [5, 1, 'ArrowDown', [6, 1]],
  [0, 0, 'ArrowLeft', [0, 0]],
  [5, 1, 'Ctrl+ArrowDown', [29, 1]],
  [25, 1, 'PageDown', [29, 1]],
  [5, 2, 'Home', [5, 0]],
  [5, 2, 'Ctrl+End', [29, 3]],
  [5, 2, 'Shift+Enter', [4, 2]],
  [5, 3, 'Tab', [6, 0]],
  [6, 0, 'Shift+Tab', [5, 3]],
  [29, 3, 'Tab', null],
  [5, 1, 'a', null],
])('from row %d, column %d, %s goes to %j', (row, column, keys, expected) => {
  expect(press(row, column, keys)).toEqual(expected);
});
