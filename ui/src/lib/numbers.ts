// How numbers look. What they are is the backend's business.

import type { DecimalMark, Shown } from '../backend/bindings';

export interface NumberStyle {
  /** Without it, as many as are needed, within reason. */
  decimals?: number | null;
  /** The value is a fraction, to show as a percentage. */
  percent?: boolean;
}

const MINUS = '−';
const SCIENTIFIC_FROM = 1e15;

export function numbersFor(locale: string) {
  const formats = new Map<string, Intl.NumberFormat>();

  function write(value: number, options: Intl.NumberFormatOptions): string {
    const size = Math.abs(value);
    if (size >= SCIENTIFIC_FROM && options.useGrouping !== false) {
      options = { style: options.style, notation: 'scientific', maximumSignificantDigits: 4 };
    }
    const key = JSON.stringify(options);
    const format = formats.get(key) ?? new Intl.NumberFormat(locale, { ...options, numberingSystem: 'latn' });
    formats.set(key, format);
    return format.format(value === 0 ? 0 : value).replace('E', 'e');
  }

  const decimal: DecimalMark = write(0.5, {}).includes(',') ? 'comma' : 'point';
  const mark = decimal === 'comma' ? ',' : '.';

  /** At least `digits` significant digits, and all of the whole part. */
  function significant(value: number, digits: number, percent: boolean): string {
    const isLarge = Math.abs(percent ? value * 100 : value) >= 10 ** digits;
    const precision = isLarge ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
    return write(value, { style: percent ? 'percent' : 'decimal', ...precision }).replace(/^-/, MINUS);
  }

  /** For a cell, or a step of an explanation. */
  function full(value: number, { decimals, percent = false }: NumberStyle = {}): string {
    if (decimals == null) return significant(value, Math.abs(value) >= 1e4 && !percent ? 9 : 6, percent);
    const places = Math.min(Math.max(decimals, 0), 20);
    const style = percent ? 'percent' : 'decimal';
    const text = write(value, { style, minimumFractionDigits: places, maximumFractionDigits: places });
    return text.replace(/^-/, MINUS);
  }

  /** For a read-out: 26.4, 1,250, 3.42M. */
  function brief(value: number, { percent = false }: NumberStyle = {}): string {
    if (percent || Math.abs(value) < 1e5) return significant(value, 3, percent);
    return write(value, { notation: 'compact', maximumSignificantDigits: 3 }).replace(/^-/, MINUS);
  }

  /** A change, with its sign. */
  function signed(value: number, style: NumberStyle = {}): string {
    return (value > 0 ? '+' : '') + brief(value, style);
  }

  /** For a field: every digit, and nothing that the backend could read in two ways. */
  function editable(value: number, { percent = false }: NumberStyle = {}): string {
    return String(percent ? Number((value * 100).toPrecision(15)) : value).replace('.', mark);
  }

  /** Reads what `editable` writes, for the few commands that take a number and not text. */
  function read(text: string): number | null {
    const plain = text.trim();
    if (decimal === 'comma' && /^\d{1,3}\.\d{3}$/.test(plain)) return null;
    const pointed = plain.replace(mark, '.');
    return /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(pointed) ? Number(pointed) : null;
  }

  return { decimal, full, brief, signed, editable, read };
}

/** A system without a language reports "C", which Intl refuses. */
function userLocale(): string {
  try {
    return new Intl.Locale(navigator.language).baseName;
  } catch {
    return 'en-US';
  }
}

export const locale = userLocale();
export const numbers = numbersFor(locale);

export function shownText(shown: Shown, write: (value: number) => string = numbers.full): string {
  switch (shown.type) {
    case 'blank':
      return '';
    case 'number':
      return write(shown.value);
    case 'boolean':
      return String(shown.value);
    case 'text':
      return shown.value;
    case 'never':
      return 'never';
    case 'error':
      return 'Error';
  }
}

/** "1 row", "20 rows". */
export function count(amount: number, noun: string): string {
  return `${numbers.full(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}
