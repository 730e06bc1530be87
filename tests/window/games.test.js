// An RPG Maker game comes in, is tuned, and goes back.

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { emptyProject, find } from './support/projects.js';

const GAME = join(import.meta.dirname, '../fixtures/rpgmaker');

test('a game is imported from its folder, tuned, and exported with only that change', async (t) => {
  const { page, user } = await emptyProject(t);
  const folder = join(user.home, 'Shore');
  cpSync(GAME, folder, { recursive: true });
  await find(page, 'Import a folder: Unity, Godot, RPG Maker…');
  await answerFileDialog('Import a folder', folder);
  await page.shows(`${DIALOG} .item-counts`, /^enemies New table 2 to add/);
  await page.shows(DIALOG, /only kept as text, in damage_script: skills\.ember/);
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);

  await page.cellShows('mud_crab', 'mhp', '120');
  await page.typeInCell('wisp', 'mhp', '60', Key.ENTER);
  await page.cellShows('wisp', 'mhp', '60');

  await page.button('Export', 'main header');
  await page.pick('Format', 'RPG Maker (write back)');
  await page.button('Everything', DIALOG);
  await page.button('Export…', DIALOG);
  await answerFileDialog('Export to a folder', join(folder, 'data'));
  await page.shows(labelled('Messages'), /Exported 9 files/);
  const enemies = (path) => readFileSync(join(path, 'data/Enemies.json'), 'utf8');
  assert.equal(enemies(folder), enemies(GAME).replace('[45,', '[60,'));
});
