/** Without case, accents or the marks between words, so that "pocao hp" finds `poção_hp`. */
function plain(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').replace(/[_.]/g, ' ').toLowerCase().trim();
}

/** The entries that hold every word sought: whole matches first, then beginnings, then the rest. */
export function ranked<T extends { label: string; title?: string | null }>(entries: T[], text: string): T[] {
  const sought = plain(text);
  const words = sought.split(/\s+/);
  const rank = (label: string) =>
    [label === sought, label.startsWith(sought), label.includes(` ${sought}`), true].indexOf(true);

  return entries
    .map((entry) => ({ entry, names: [entry.label, entry.title ?? entry.label].map(plain) }))
    .filter(({ names }) => words.every((word) => names.some((name) => name.includes(word))))
    .sort((a, b) => Math.min(...a.names.map(rank)) - Math.min(...b.names.map(rank)))
    .map(({ entry }) => entry);
}
