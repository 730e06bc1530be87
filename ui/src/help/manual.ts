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
