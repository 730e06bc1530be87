// The digits of cells, fields and what moves with the pointer or a replay, in the user's locale.
// Units, bands, changes and sentences come worded from the backend.

import type { DecimalMark, Shown } from '../backend/bindings';

export interface NumberStyle {
  /** Without it, as many as are needed, within reason. */
  decimals?: number | null;
  /** The value is a fraction, to show as a percentage. */
  percent?: boolean;
}

const MINUS = '−';
const SCIENTIFIC_FROM = 1e15;
const SCIENTIFIC_BELOW = 1e-7;
/** A double is trusted to this many digits. The rest is the noise of binary floats. */
const TRUSTED_DIGITS = 15;

export function numbersFor(locale: string) {
  const formats = new Map<string, Intl.NumberFormat>();

  function write(value: number, options: Intl.NumberFormatOptions): string {
    const key = JSON.stringify(options);
    const format = formats.get(key) ?? new Intl.NumberFormat(locale, { ...options, numberingSystem: 'latn' });
    formats.set(key, format);
    const text = format.format(Number(value.toPrecision(TRUSTED_DIGITS))).replace('E', 'e');
    return text.replace(/^[-−]/, /[1-9∞]/.test(text) ? MINUS : '');
  }

  const decimal: DecimalMark = write(0.5, {}).includes(',') ? 'comma' : 'point';
  const mark = decimal === 'comma' ? ',' : '.';

  /** At least `digits` significant digits, and all of the whole part. Halves go away from zero. */
  function significant(value: number, digits: number, percent: boolean): string {
    const [size, style] = percent
      ? [Math.abs(value * 100), 'percent' as const]
      : [Math.abs(value), undefined];
    if (size >= SCIENTIFIC_FROM || (size > 0 && size < SCIENTIFIC_BELOW)) {
      return write(value, { style, notation: 'scientific', maximumSignificantDigits: Math.min(digits, 4) });
    }
    const precision =
      size >= 10 ** digits ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits };
    return write(value, { style, ...precision });
  }

  /** For a cell, or a step of an explanation. */
  function full(value: number, { decimals, percent = false }: NumberStyle = {}): string {
    if (decimals == null || Math.abs(value) >= SCIENTIFIC_FROM) {
      return significant(value, Math.abs(value) >= 1e4 && !percent ? 9 : 6, percent);
    }
    const places = Math.min(Math.max(decimals, 0), 20);
    const style = percent ? 'percent' : 'decimal';
    return write(value, { style, minimumFractionDigits: places, maximumFractionDigits: places });
  }

  /** For a read-out: 26.4, 1,250, 110,204. A share that is short of all is not rounded up to 100%. */
  function brief(value: number, { percent = false }: NumberStyle = {}): string {
    const size = Number(Math.abs(value).toPrecision(TRUSTED_DIGITS));
    const needed = percent ? [0.9995, 0.99995, 0.999995, 0.9999995].findIndex((edge) => size < edge) : 0;
    return significant(value, 3 + Math.max(needed, 0), percent);
  }

  /** For a field: every digit, and nothing that the backend could read in two ways. */
  function editable(value: number, { percent = false }: NumberStyle = {}): string {
    return String(percent ? Number((value * 100).toPrecision(TRUSTED_DIGITS)) : value).replace('.', mark);
  }

  /** Reads what `editable` writes, for the few commands that take a number and not text. */
  function read(text: string): number | null {
    const plain = text.trim();
    if (decimal === 'comma' && /^\d{1,3}\.\d{3}$/.test(plain)) return null;
    const pointed = plain.replace(mark, '.');
    return /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(pointed) ? Number(pointed) : null;
  }

  return { decimal, full, brief, editable, read };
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

/** For the window's own labels: "1 row", "20 rows". */
export function count(amount: number, noun: string): string {
  return `${numbers.full(amount)} ${noun}${amount === 1 ? '' : 's'}`;
}
