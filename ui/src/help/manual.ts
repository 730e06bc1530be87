// The pages in `docs`, which are built into the window.

export const CONTENTS = 'README';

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
  page: string;
  heading: string;
}

/** The sections that hold every word. Those with the most of them in their headings come first. */
export async function search(query: string): Promise<Section[]> {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const { marked } = await import('marked');
  const found = Object.entries(pages).map(async ([path, load]) => {
    const sections: (Section & { text: string })[] = [];
    for (const token of marked.lexer(await load())) {
      if (token.type === 'heading') {
        const heading = String(token.text).replaceAll('`', '');
        const href = `${path.slice(DOCS.length)}#${anchorOf(heading)}`;
        sections.push({ href, page: sections[0]?.heading ?? heading, heading, text: '' });
      }
      const last = sections.at(-1);
      if (last) last.text += token.raw.toLowerCase();
    }
    return sections.filter(({ text }) => words.every((word) => text.includes(word)));
  });
  const rank = ({ heading }: Section) => words.filter((word) => heading.toLowerCase().includes(word)).length;
  return (await Promise.all(found)).flat().sort((a, b) => rank(b) - rank(a));
}
