// The pages in `docs`, which are built into the window.

export const CONTENTS = 'README';

const FOR_CONTRIBUTORS = /\/(architecture|contributing)\.md$/;
const DOCS = '../../../docs/';
const pages = import.meta.glob<string>('../../../docs/*.md', { query: '?raw', import: 'default' });
const images = import.meta.glob<string>('../../../docs/images/*.png', {
  query: '?url',
  import: 'default',
  eager: true,
});

export const hasPage = (name: string) => `${DOCS}${name}.md` in pages;

/** As GitHub makes it, so that one link works in both. */
export const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\d _-]/gu, '')
    .replaceAll(' ', '-');

export async function render(name: string): Promise<string> {
  const [{ marked }, text] = await Promise.all([import('marked'), pages[`${DOCS}${name}.md`]?.()]);
  const tokens = marked.lexer(text ?? '');
  void marked.walkTokens(tokens, (token) => {
    if (token.type === 'image') token.href = images[`${DOCS}${String(token.href)}`] ?? '';
  });
  return marked.parser(tokens);
}

export interface Section {
  /** As a link between pages has it. */
  href: string;
  /** The headings above it: "Engines › fight". */
  within: string;
  heading: string;
  /** Its Markdown. */
  text: string;
}

async function sectionsOf([path, load]: [string, () => Promise<string>]): Promise<Section[]> {
  const [{ marked }, source] = await Promise.all([import('marked'), load()]);
  const sections: Section[] = [];
  let above: string[] = [];
  for (const token of marked.lexer(source)) {
    if (token.type === 'heading') {
      const heading = String(token.text).replaceAll('`', '');
      const href = `${path.slice(DOCS.length)}#${anchorOf(heading)}`;
      above = above.slice(0, Number(token.depth) - 1);
      sections.push({ href, within: above.join(' › '), heading, text: '' });
      above.push(heading);
    }
    const last = sections.at(-1);
    if (last) last.text += token.raw;
  }
  return sections;
}

let allSections: Promise<Section[][]> | undefined;

/** The sentence with the most of the words, less its Markdown. */
function excerptOf(text: string, words: string[]): string {
  const plain = text.replace(/^#.*|\]\([^)]*\)|!?\[|\*\*|`/gm, '').replaceAll(' | ', ': ');
  const sentences = plain.split(/(?<=\.) |\n/).map((it) => it.replace(/^[|:\s-]+|[|\s]+$/g, ''));
  const hits = (sentence: string) => words.filter((word) => sentence.toLowerCase().includes(word)).length;
  return sentences.filter(Boolean).sort((a, b) => hits(b) - hits(a))[0] ?? '';
}

/** The sections that hold every word. Those with the most of them in their headings come first. */
export async function search(query: string): Promise<(Section & { excerpt: string })[]> {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  allSections ??= Promise.all(
    Object.entries(pages)
      .filter(([path]) => !FOR_CONTRIBUTORS.test(path))
      .map(sectionsOf),
  );
  const found = (await allSections)
    .flat()
    .filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  const rank = ({ heading }: Section) => words.filter((word) => heading.toLowerCase().includes(word)).length;
  return found.sort((a, b) => rank(b) - rank(a)).map((it) => ({ ...it, excerpt: excerptOf(it.text, words) }));
}
