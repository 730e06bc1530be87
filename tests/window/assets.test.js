// A folder of Unity's assets comes in, is tuned, and takes the changes back.

import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { dropFile } from './support/desktop.js';
import { DIALOG, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { emptyProject } from './support/projects.js';

const ASSETS = join(import.meta.dirname, '../fixtures/unity/Assets');

test('a dropped folder of assets is tuned, and written back by the dialog and by a profile', async (t) => {
  const { page, user } = await emptyProject(t);
  const assets = join(user.home, 'Game/Assets');
  cpSync(ASSETS, assets, { recursive: true });
  const wolf = (folder) => readFileSync(join(folder, 'Data/Enemies/Wolf.asset'), 'utf8');
  await dropFile(user.home, join(assets, 'Data'), async () =>
    assert.match((await page.texts('.drop'))[0], /^Drop it here/),
  );
  await page.shows(`${DIALOG} .item-counts`, /^Enemy New table 2 to add/);
  await page.shows(DIALOG, /stay in the files: Enemy\.icon/);
  await page.shows(`${DIALOG} tr:last-child td[data-column=hp]`, '40');
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);

  await page.typeInCell('Wolf', 'hp', '45', Key.ENTER);
  await page.cellShows('Wolf', 'hp', '45');
  await page.button('Export', 'main header');
  await page.shows(DIALOG, /Unity assets \(write back\)/);
  await page.button('Export…', DIALOG);
  await answerFileDialog('Choose the folder that was imported', join(assets, 'Data'));
  await page.shows(labelled('Messages'), /Exported Wolf\.asset/);
  assert.equal(wolf(assets), wolf(ASSETS).replace('hp: 40', 'hp: 45'));

  await page.typeInCell('Wolf', 'hp', '40', Key.ENTER);
  await page.cellShows('Wolf', 'hp', '40');
  await page.button('Export', 'main header');
  await page.button('Save as a profile', DIALOG);
  await page.shows('main', /Everything as Unity assets, into .*Game\/Assets\/Data/);
  await page.button('Export', 'main .card');
  await page.shows(labelled('What was exported'), /Wrote Wolf\.asset/);
  assert.equal(wolf(assets), wolf(ASSETS));
});
