// Finding one's way: folders, back and forward, display names, icons and Help.

import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { userFor } from './support/launch.js';
import { chord } from './support/grid.js';
import { DIALOG, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { find, storedProject } from './support/projects.js';
import { becomes } from './support/wait.js';

const CURRENT = 'nav [aria-current]';
const MORE = `main header ${labelled('More')}`;

async function choose(page, opener, item) {
  await page.click(opener);
  await page.click('[role=menuitem]', item);
}

async function answer(page, label, text) {
  await page.replace(`${DIALOG} input${labelled(label)}`, text, Key.ENTER);
  await page.lacks(DIALOG);
}

test('things go into a folder, which is renamed, and pages are gone back to', async (t) => {
  const { prumo, open } = storedProject(t);
  prumo('add game.prumo curve xp preset=expression expression=level');
  const page = await open();

  await choose(page, MORE, 'Move to a new folder…');
  await answer(page, 'Folder', 'Act <1>');
  await page.open('xp');
  await choose(page, MORE, 'Move to Act <1>');
  await becomes(async () => (await page.history())[0], 'Move xp to Act <1>');
  await page.hover('nav .folder');
  await choose(page, labelled('Menu of Act <1>'), 'Rename…');
  await answer(page, 'Folder', 'Forest');
  await becomes(() => page.texts('nav .folder h2'), ['Forest']);
  await page.button('Forest', 'nav');
  await page.lacks(`nav ${labelled('beasts')}`);

  await page.type(Key.RIGHT, Key.DOWN, Key.DOWN);
  await page.find(`nav ${labelled('beasts')}:focus`);
  await page.type(Key.UP, Key.UP, Key.LEFT);
  await page.lacks(`nav ${labelled('beasts')}`);
  await chord(page, Key.SHIFT, Key.F10);
  await page.find('[role=menuitem]', 'Rename…');
  await page.type(Key.ESCAPE);

  await page.control('[');
  await page.shows(CURRENT, 'beasts');
  await page.click(labelled('Comment'));
  await page.type('Too weak?');
  await page.click('[aria-label^="Go forward"]');
  await page.shows(CURRENT, 'xp');
  await page.shows(labelled('Comment'), '');

  await page.button('Add a parameter');
  await answer(page, 'Name', 'slope');
  await page.fill('slope', '7');
  await page.fill('Formula', 'slope * level');
  await becomes(() => prumo('eval game.prumo xp(3)').trim(), '21');

  await page.click('[aria-label^="Go back"]');
  await page.shows(labelled('Comment'), 'Too weak?');
});

test('a row shows its name and its icon in the grid, a replay and a chart', async (t) => {
  const { path, prumo, open } = storedProject(t);
  const picture =
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4" cy="4" r="4"/></svg>';
  mkdirSync(path('art'));
  writeFileSync(path('art/rat #1.svg'), picture);
  writeFileSync(
    path('beasts.csv'),
    'id,Title,hp,armor\nrat,Giant Rat,10,1\nwolf,Dire Wolf,40,3\nbear,,90,5\n',
  );
  prumo('import game.prumo beasts.csv');
  prumo('add game.prumo scenario duel allies=beasts.wolf enemies=beasts.rat hit=attacker.armor');
  prumo('add game.prumo chart Sizes table=beasts x=armor y=hp');
  const page = await open();
  const loaded = (within) =>
    becomes(() => page.run((it) => document.querySelector(`${it} img`)?.naturalWidth > 0, within), true);

  await choose(page, MORE, 'Add icons');
  await page.find('[data-field=icon] input:focus');
  await page.click(labelled('Choose a picture'));
  await answerFileDialog('Choose a picture', path('art/rat #1.svg'));
  await loaded('.rgCell');
  await loaded(labelled('Row form'));
  assert.equal((await page.history())[0], 'Set icon of Giant Rat to art/rat #1.svg');

  await page.open('Sizes');
  await loaded('figure');
  await page.open('duel');
  await page.click('[role=tab]', 'Replay');
  await loaded('[data-fighter="Giant Rat"]');
  await page.find('[data-fighter="Dire Wolf"]');

  prumo('set game.prumo beasts.wolf.icon=art/gone.png');
  await page.open('beasts');
  await page.find('.rgCell img.missing');
});

test('Ctrl+K finds titles and versions, and Help opens on the screen in view', async (t) => {
  const page = await userFor(t, { explains: false }).launch();
  await page.click('[data-sample=starter]');
  await page.open('duel');
  await page.lacks(labelled('Inspector'));

  await page.type(Key.F1);
  await page.find(`${DIALOG} article h1`);
  const title = (await page.texts(`${DIALOG} h1`))[0];
  assert.match(title, /fight|combat/i);
  await becomes(() => page.run(() => document.querySelector('article img').naturalWidth > 0), true);
  await page.button('Contents', DIALOG);
  await page.click(`${DIALOG} a[href="glossary.md"]`);
  await page.shows(`${DIALOG} h1`, 'Glossary');
  await page.type('live EXPORT');
  await page.shows(`${DIALOG} article a`, 'Live export');
  await page.type(Key.ENTER);
  await page.shows(`${DIALOG} h1`, /code/i);
  await page.click(`${DIALOG} ${labelled('Back')}`);
  await page.shows(`${DIALOG} article a`, 'Live export');
  await page.click(labelled('Search the manual'));
  await page.type(Key.DOWN, Key.DOWN, Key.UP);
  await page.shows(`${DIALOG} article a:focus`, 'Live export');
  await page.type(Key.ESCAPE);
  await page.lacks(DIALOG);

  for (const [words, label, opened] of [
    ['Giant Rat', 'monsters.rat', 'monsters'],
    ['Hero XP', 'xp', 'xp'],
    ['hard mode', 'Hard mode', /^Variants/],
  ]) {
    await page.control('k');
    await page.find(`input${labelled('Find anything')}:focus`);
    await page.type(words);
    await page.shows('[role=option][aria-selected=true] .grow', label);
    await page.type(Key.ENTER);
    await page.shows(CURRENT, opened);
  }
  await find(page, 'Take a snapshot…');
  await answer(page, 'Name', 'Alpha');
  await find(page, 'Alpha');
  await page.shows(CURRENT, /^Snapshots/);
  await find(page, 'Patch notes…');
  await page.shows(`${DIALOG} h2`, 'Patch notes');
});
