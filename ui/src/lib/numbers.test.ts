import { expect, test } from 'vitest';
import cases from '../../../tests/fixtures/numbers.json';
import { numbersFor } from './numbers';

const english = numbersFor('en-US');
const brazilian = numbersFor('pt-BR');

test('the decimal mark follows the locale', () => {
  expect([english.decimal, brazilian.decimal]).toEqual(['point', 'comma']);
  expect(brazilian.full(1234.5)).toBe('1.234,5');
});

test.each([
  [102114213, '102,114,213'],
  [123456789012, '123,456,789,012'],
  [12345.67, '12,345.67'],
  [0.1 + 0.2, '0.3'],
  [1 / 3, '0.333333'],
  [0.00000012, '0.00000012'],
  [-5, '−5'],
  [-0, '0'],
  [1.23456e30, '1.235e30'],
])('in full, %d is %s', (value, text) => {
  expect(english.full(value)).toBe(text);
});

test('a column fixes the places, of percentages too', () => {
  expect(english.full(2, { decimals: 2 })).toBe('2.00');
  expect(english.full(-0.001, { decimals: 2 })).toBe('0.00');
  expect(english.full(0.075, { percent: true })).toBe('7.5%');
  expect(english.full(0.5, { percent: true, decimals: 1 })).toBe('50.0%');
});

const bare = (cases as [number, string, string][]).filter(([, unit]) => ['', '%'].includes(unit));

test.each(bare)('%d %s is rounded to %s, as in a sentence', (value, unit, text) => {
  expect(english.brief(value, { percent: unit === '%' })).toBe(text);
});

test('a field keeps every digit, without grouping or binary noise', () => {
  expect(brazilian.editable(12345.678901)).toBe('12345,678901');
  expect(english.editable(0.07, { percent: true })).toBe('7');
});

test('what could mean two numbers is not read as either', () => {
  expect([brazilian.read('1,5'), english.read(' 1e3 ')]).toEqual([1.5, 1000]);
  expect([english.read('1,5'), brazilian.read('1.500'), english.read('')]).toEqual([null, null, null]);
});
