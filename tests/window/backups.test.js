import assert from 'node:assert/strict';
import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { pressNatively, windowsTitled } from './support/desktop.js';
import { DIALOG, labelled } from './support/page.js';
import { find, storedProject } from './support/projects.js';
import { becomes } from './support/wait.js';

const BANNER = `section${labelled('File')}`;
const ROWS = `${labelled('Backups')} label .grow`;

async function setWolf(page, hp) {
  await page.typeInCell('wolf', 'hp', hp, Key.ENTER);
  await becomes(async () => (await page.history())[0], `Set beasts.wolf.hp to ${hp}`);
  await page.cellShows('wolf', 'hp', hp);
}

async function restore(page) {
  await page.button('Restore', DIALOG);
  await page.lacks(DIALOG);
}

test('backups are made while working and on quitting, and bring a damaged project back', async (t) => {
  const { user, path, prumo, open } = storedProject(t);
  const count = () => JSON.parse(prumo('backup list game.prumo --json')).backups.length;
  let page = await open();
  await setWolf(page, '41');
  await becomes(count, 2);

  await find(page, 'Restore a backup…');
  await becomes(async () => (await page.texts(ROWS)).length, 2);
  await page.click(`${labelled('Backups')} label:last-child`);
  await restore(page);
  await page.cellShows('wolf', 'hp', '40');
  await page.control('z');
  await page.cellShows('wolf', 'hp', '41');

  // Damaged while open, with a change that no backup has.
  await setWolf(page, '42');
  truncateSync(path('game.prumo'), 5000);
  await page.button('Restore a backup…', BANNER);
  await page.click(`${labelled('Backups')} label:last-child:not(:first-child)`);
  await restore(page);
  await page.lacks(BANNER);
  await page.cellShows('wolf', 'hp', '40');
  await page.control('z');
  await page.cellShows('wolf', 'hp', '42');
  assert.equal(readFileSync(path('game.damaged.prumo')).length, 5000);

  await setWolf(page, '43');
  pressNatively('ctrl+q');
  await becomes(() => windowsTitled('Prumo$'), []);
  await becomes(() => JSON.parse(prumo('backup list game.prumo --json')).backups[0].step, /43/);
  truncateSync(path('game.prumo'), 6000);
  page = await user.launch(path('game.prumo'));
  await page.shows(`${DIALOG} [role=alert]`, /damaged/);
  await page.find(`${labelled('Backups')} input:focus`);
  await page.type(Key.ENTER);
  await page.lacks(DIALOG);
  await page.open('beasts');
  await page.cellShows('wolf', 'hp', '43');
});

test('an emptied file comes back as the window shows it, and a deleted one from the start screen', async (t) => {
  const { path, prumo, open } = storedProject(t);
  const page = await open();
  await setWolf(page, '41');
  await becomes(() => JSON.parse(prumo('backup list game.prumo --json')).backups.length, 2);
  await setWolf(page, '42');
  truncateSync(path('game.prumo'), 0);
  await page.button('Restore a backup…', BANNER);
  await page.shows(`${labelled('Backups')} .chosen`, /The project as you see it/);
  await restore(page);
  await page.lacks(BANNER);
  assert.equal(prumo('eval game.prumo beasts.wolf.hp').trim(), '42');

  await setWolf(page, '43');
  rmSync(path('game.prumo'));
  await page.control('w');
  await page.click(`${labelled('Deleted or moved projects')} button`);
  await page.find(`${labelled('Backups')} input:focus`);
  await restore(page);
  await page.open('beasts');
  await page.cellShows('wolf', 'hp', '43');
});
