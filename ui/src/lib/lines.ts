// A field of one line drops the line breaks of its text, so they are shown there as a mark.

const MARK = '↵';
const BREAK = /\r\n|[\r\n]/g;

export const asOneLine = (text: string) => text.replace(BREAK, MARK);

/** What was typed over `asOneLine(original)`, with the original's kind of line break. */
export function withBreaks(typed: string, original: string): string {
  if (typed === asOneLine(original)) return original;
  return typed.replaceAll(MARK, original.match(BREAK)?.[0] ?? MARK);
}
