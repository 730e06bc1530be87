import assert from 'node:assert/strict';
import { copyFileSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { find, storedProject } from './support/projects.js';
import { becomes } from './support/wait.js';

const BANNER = `section${labelled('File')}`;

test('another copy is merged, with a choice in each conflict, as one undo step', async (t) => {
  const { path, prumo, open } = storedProject(t);
  copyFileSync(path('game.prumo'), path('ana.prumo'));
  prumo('set game.prumo beasts.wolf.hp=41 beasts.rat.hp=11 beasts.bear.hp=95');
  prumo('add game.prumo row beasts.elk hp=60');
  prumo('set ana.prumo beasts.wolf.hp=42 beasts.rat.hp=12 beasts.wolf.armor=4');
  prumo('add ana.prumo row beasts.elk hp=70');
  prumo('remove ana.prumo beasts.bear');
  const page = await open();
  await find(page, 'Merge another copy…');
  await answerFileDialog('Merge another copy', path('ana.prumo'));
  await page.shows(`${DIALOG} h3`, '4 conflicts 4 to settle');
  assert.deepEqual(await page.texts(`${labelled('beasts.wolf.hp')} :is(.hint, button)`), [
    'Was 40',
    '41',
    '42',
  ]);
  assert.deepEqual(await page.texts(`${DIALOG} [type=submit]:disabled`), ['Merge']);

  await page.button('Keep all on the left', DIALOG);
  await page.click(`${labelled('beasts.wolf.hp')} [data-side=theirs]`);
  await page.find(`${labelled('beasts.wolf.hp')} [data-side=theirs][aria-pressed=true]`);
  await page.button('Merge', DIALOG);
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['11', '42', '95', '60', '70']);
  await page.cellShows('wolf', 'armor', '4');
  await find(page, 'Undo');
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['11', '41', '95', '60']);
});

test('a merge that git could not finish is settled in the window', async (t) => {
  const { prumo, git, open } = storedProject(t);
  git('init -b main');
  prumo('git setup');
  ['add game.prumo .gitattributes', 'commit -m base', 'checkout -b other'].forEach(git);
  prumo('set game.prumo beasts.wolf.hp=42 beasts.bear.hp=91');
  ['commit -am theirs', 'checkout main'].forEach(git);
  prumo('set game.prumo beasts.wolf.hp=41');
  assert.deepEqual(['commit -am ours', 'merge other'].map(git), [0, 1]);
  const page = await open();
  await page.cellShows('bear', 'hp', '91');
  await page.button('Settle…', labelled('Open conflicts'));
  await page.click(`${labelled('beasts.wolf.hp')} [data-side=theirs]`);
  await page.shows(`${DIALOG} h3`, '1 conflict all settled');
  await page.button('Merge', DIALOG);
  await page.cellShows('wolf', 'hp', '42');
  await page.lacks(labelled('Open conflicts'));
});

test('the window follows its file, and loses neither typing nor overwritten changes', async (t) => {
  const { user, path, prumo, open } = storedProject(t);
  const page = await open();
  prumo('set game.prumo beasts.wolf.hp=44');
  await page.cellShows('wolf', 'hp', '44');
  copyFileSync(path('game.prumo'), path('synced.prumo'));
  await page.typeInCell('rat', 'hp', '77', Key.ENTER);
  await page.cellShows('rat', 'hp', '77');
  await page.lacks(BANNER);

  prumo('set synced.prumo beasts.bear.hp=99');
  renameSync(path('synced.prumo'), path('game.prumo'));
  await page.cellShows('bear', 'hp', '99');
  await page.button('Bring them back…', BANNER);
  await page.shows(`${labelled('Changes to take in')} li`, 'Changed beasts.rat.hp 10 → 77');
  await page.button('Merge', DIALOG);
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['77', '44', '99']);
  await page.lacks(BANNER);
  const kept = readdirSync(user.home, { recursive: true }).find((it) =>
    it.endsWith('Overwritten/game.prumo'),
  );
  assert.equal(prumo(`eval ${kept} beasts.rat.hp`).trim(), '77');

  rmSync(path('game.prumo'));
  await page.button('Save a copy…', BANNER);
  await answerFileDialog('Save a copy as', path('saved.prumo'));
  await page.lacks(BANNER);
  assert.equal(prumo('eval saved.prumo beasts.bear.hp').trim(), '99');
});

test('what is being typed stays with its row and its field when others come and go', async (t) => {
  const { prumo, open } = storedProject(t);
  prumo('add game.prumo constant scale value=2');
  const page = await open();
  await page.typeInCell('wolf', 'hp', '5');
  prumo('remove game.prumo beasts.rat');
  await page.find('.notice', 'Another program changed game.prumo.');
  await page.type('5', Key.ENTER);
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['55', '90']);

  await page.open('Constants');
  await page.replace(`input${labelled('scale')}`, '3');
  prumo('add game.prumo constant speed value=1');
  await page.find(`input${labelled('speed')}`);
  await page.type('4', Key.ENTER);
  await becomes(() => prumo('eval game.prumo scale').trim(), '34');
});

test('copies whose histories do not meet are merged once their common version is named', async (t) => {
  const { path, prumo, open } = storedProject(t);
  copyFileSync(path('game.prumo'), path('base.prumo'));
  prumo('set game.prumo beasts.wolf.hp=42');
  ['unpack game.prumo text', 'pack text packed.prumo', 'undo game.prumo'].forEach(prumo);
  const page = await open();
  await find(page, 'Merge another copy…');
  await answerFileDialog('Merge another copy', path('packed.prumo'));
  await page.button('Choose that version…', DIALOG);
  await answerFileDialog('Choose what both began from', path('base.prumo'));
  await page.button('Merge', DIALOG);
  await page.cellShows('wolf', 'hp', '42');
});

test('a copy that is merged again brings what was set back or deleted, and no settled conflict', async (t) => {
  const { path, prumo, open } = storedProject(t);
  copyFileSync(path('game.prumo'), path('ana.prumo'));
  prumo('set game.prumo beasts.wolf.hp=41');
  prumo('set ana.prumo beasts.wolf.hp=42 beasts.rat.hp=12');
  prumo('add ana.prumo row beasts.elk hp=70');
  const page = await open();
  const offer = async () => {
    await find(page, 'Merge another copy…');
    await answerFileDialog('Merge another copy', path('ana.prumo'));
  };
  await offer();
  await page.button('Keep all on the left', DIALOG);
  await page.shows(`${DIALOG} h3`, '1 conflict all settled');
  await page.button('Merge', DIALOG);
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['12', '41', '90', '70']);

  prumo('set ana.prumo beasts.rat.hp=10');
  prumo('remove ana.prumo beasts.elk');
  await page.lacks(DIALOG);
  await offer();
  await page.shows(`${DIALOG} h3`, /^2 changes to take in/);
  await page.button('Merge', DIALOG);
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['10', '41', '90']);
});

test('an edit that is overwritten just before closing is offered at the next opening', async (t) => {
  const { path, open } = storedProject(t);
  copyFileSync(path('game.prumo'), path('synced.prumo'));
  const page = await open();
  await page.typeInCell('rat', 'hp', '77', Key.ENTER);
  await becomes(async () => (await page.history())[0], 'Set beasts.rat.hp to 77');
  renameSync(path('synced.prumo'), path('game.prumo'));
  await page.control('w');
  await page.click(`${labelled('Recent projects')} button`);
  await page.button('Bring them back…', BANNER);
  await page.shows(`${labelled('Changes to take in')} li`, 'Changed beasts.rat.hp 10 → 77');
  await page.button('Merge', DIALOG);
  await page.lacks(BANNER);
  await page.open('beasts');
  await page.cellShows('rat', 'hp', '77');
});

test('keeping the file’s side of every conflict does not claim that changes are back', async (t) => {
  const { path, prumo, open } = storedProject(t);
  copyFileSync(path('game.prumo'), path('synced.prumo'));
  prumo('set synced.prumo beasts.rat.hp=11');
  const page = await open();
  await page.typeInCell('rat', 'hp', '77', Key.ENTER);
  await becomes(async () => (await page.history())[0], 'Set beasts.rat.hp to 77');
  renameSync(path('synced.prumo'), path('game.prumo'));
  await page.button('Bring them back…', BANNER);
  await page.button('Keep all on the left', DIALOG);
  await page.shows(`${DIALOG} h3`, '1 conflict all settled');
  await page.button('Merge', DIALOG);
  await page.shows('body', /Nothing was brought back/);
});
