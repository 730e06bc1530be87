import { expect, test } from 'vitest';
import { asOneLine, withBreaks } from './lines';

test('an edit on one line keeps the line breaks', () => {
  expect(asOneLine('a\r\nb\nc')).toBe('a↵b↵c');
  expect(withBreaks('a↵b↵c', 'a\r\nb\nc')).toBe('a\r\nb\nc');
  expect(withBreaks('a↵b!', 'a\r\nb')).toBe('a\r\nb!');
});

test('the mark is text in a cell that has no line break', () => {
  expect(withBreaks('Press ↵', 'Press')).toBe('Press ↵');
});
