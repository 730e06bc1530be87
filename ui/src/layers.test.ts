import { expect, test } from 'vitest';

const sources = import.meta.glob<string>('./*/**/*.{ts,svelte}', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** `features/tables` for a file of that feature, and otherwise the first folder. */
const folderOf = (path: string) => path.split('/', path.startsWith('features/') ? 2 : 1).join('/');
const isFeature = (folder: string) => folder.startsWith('features/');

const imports = Object.entries(sources).flatMap(([key, text]) => {
  const file = key.slice(2);
  const paths = [...text.matchAll(/(?:from|import) '(\.[^']*)'/g)].map(
    ([, relative = '']) => new URL(relative, `file:///ui/src/${file}`).pathname,
  );
  return paths
    .filter((path) => path.startsWith('/ui/src/'))
    .map((path) => path.replace('/ui/src/', ''))
    .map((path) => ({ file, path, from: folderOf(file), to: folderOf(path) }))
    .filter(({ from, to }) => from !== to);
});

test('no folder imports itself by way of others', () => {
  expect(imports.length).toBeGreaterThan(100);
  // What is left after taking away, again and again, the folders that import none of the rest.
  let left = imports;
  for (let before = Infinity; left.length < before;) {
    before = left.length;
    const importers = new Set(left.map(({ from }) => from));
    left = left.filter(({ to }) => importers.has(to));
  }
  expect([...new Set(left.map(({ from, to }) => `${from} → ${to}`))]).toEqual([]);
});

test('only the app reaches into a feature, and a feature imports another by its index', () => {
  const wrong = imports.filter(({ from, to, path }) =>
    isFeature(to) ? from !== 'app' && !(isFeature(from) && path === to) : to === 'app',
  );
  expect(wrong.map(({ file, path }) => `${file} → ${path}`)).toEqual([]);
});
