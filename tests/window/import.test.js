import assert from 'node:assert/strict';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dropFile } from './support/desktop.js';
import { userFor } from './support/launch.js';
import { DIALOG, labelled } from './support/page.js';
import { emptyProject, offerFile, projectWithTable, storedProject } from './support/projects.js';
import { becomes } from './support/wait.js';

const SWORDS = 'Name;Dagger;Claymore\nAttack;5,5;80\nCrit;15%;5%\nDice;1d4;2d6+3\nHands;one;two\n';

const column = (page, name) => () => page.texts(`${DIALOG} td[data-column="${name}"]`);

test('the start screen makes a project only once the import is confirmed', async (t) => {
  const user = userFor(t);
  const page = await user.launch();
  const projects = () => readdirSync(user.home, { recursive: true }).filter((it) => it.endsWith('.prumo'));
  await page.find('button', 'New project');
  await offerFile({ user, page }, 'swords.csv', SWORDS);
  await page.shows('[data-count=added]', '4');
  await page.button('Cancel', DIALOG);
  await page.lacks(DIALOG);
  assert.deepEqual(projects(), []);

  await offerFile({ user, page }, 'swords.csv', SWORDS);
  await page.click(labelled('Swap rows and columns'));
  await becomes(column(page, 'Attack'), ['5.5', '80']);
  await page.pick('Type of Hands', 'Choice');
  await page.shows(`${DIALOG} .notice`, 'Hands has 2 new labels: one and two.');
  await page.button('Import', DIALOG);
  await page.cellShows('Claymore', 'Attack', '80');
  assert.match(projects().join(), /^[^,]*\/swords\.prumo$/);
});

test('a broken file is refused, and missing rows go only if asked', async (t) => {
  const window = await emptyProject(t);
  const { page } = window;
  await offerFile(window, 'beasts.json', '{"wolf": {"hp": 40}, "rat": {"hp": 5}}');
  await page.shows('[data-count=added]', '2');
  await page.button('Import', DIALOG);
  await page.cellShows('rat', 'hp', '5');

  await offerFile(window, 'beasts.csv', 'id,hp\nwolf,lots\n');
  await page.shows(`${DIALOG} [role=alert]`, 'Line 2, column hp: expected a number, but found "lots".');
  await page.button('Cancel', DIALOG);

  await offerFile(window, 'beasts.csv', 'id,hp\nwolf,45\n');
  await page.shows('[data-count=removed]', '0');
  await page.click(labelled('Remove rows not in the file'));
  await page.shows('[data-count=removed]', '1');
  await page.button('Import', DIALOG);
  await page.cellShows('wolf', 'hp', '45');
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['45']);
});

test('a file that is dropped on the window is offered for import', async (t) => {
  const user = userFor(t);
  const page = await user.launch();
  await page.find('button', 'New project');
  const path = join(user.home, 'poções 1.csv');
  writeFileSync(path, 'id,heal\nsmall,25\n');
  await dropFile(user.home, path, async () => assert.match((await page.texts('.drop'))[0], /^Drop it here/));
  await page.shows(`${DIALOG} h2`, 'Import poções 1.csv');
  await page.lacks('.drop');
  await page.button('Import', DIALOG);
  await page.cellShows('small', 'heal', '25');
});

test('a long preview and a long import show progress, and Stop leaves the project as it was', async (t) => {
  const window = await emptyProject(t);
  const { page } = window;
  const rows = Array.from({ length: 60_000 }, (_, row) => `row${row}${`,${row}`.repeat(8)}\n`);
  const file = `id,a,b,c,d,e,f,g,h\n${rows.join('')}`;
  const stop = async () => {
    await page.find(`${DIALOG} progress`);
    await page.button('Stop', DIALOG);
    await page.lacks(DIALOG);
  };
  await offerFile(window, 'large.csv', file);
  await stop();

  await offerFile(window, 'large.csv', file);
  await page.shows('[data-count=added]', '60,000');
  await page.button('Import', DIALOG);
  await stop();
  await offerFile(window, 'small.csv', 'id,hp\nwolf,4\n');
  await page.button('Import', DIALOG);
  await becomes(() => page.history(), ['Import small.csv']);
});

const changes = (page) => () => page.texts(`${labelled('Changes')} td`);

test('the preview shows each change, also of a copy of the file after a rename', async (t) => {
  const window = storedProject(t);
  window.prumo('set game.prumo beasts.hp.name=health');
  const page = await window.open();
  await offerFile({ user: window.user, page }, 'beasts (1).csv', 'id,hp,armor\nrat,12,1\nwolf,40,\n');
  const cells = ['beasts.rat.health', '10', '12', 'beasts.wolf.armor', '3', 'blank'];
  await becomes(changes(page), cells);
  await page.click(labelled('Remove rows not in the file'));
  await becomes(changes(page), [...cells, 'beasts.bear', 'health 90, armor 5', 'Removed']);
  await page.button('Import', DIALOG);
  await page.cellShows('rat', 'health', '12');
});

test('a second playtest file is offered the table of the first', async (t) => {
  const window = await projectWithTable(t);
  const { page } = window;
  await offerFile(window, 'monday.csv', 'player,minutes\nana,30\nrui,45\n');
  await page.click(labelled('Playtest data'));
  await page.find(labelled('Played on'));
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);

  await offerFile(window, 'friday.csv', 'player,minutes\nana,20\n');
  await page.button('Import into monday', DIALOG);
  await page.shows(`${DIALOG} .item-counts .hint`, 'Updated table');
  await page.button('Import', DIALOG);
  await page.cellShows('3', 'minutes', '20');
});
