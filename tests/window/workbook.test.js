import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, labelled } from './support/page.js';
import { emptyProject, find, offerFile } from './support/projects.js';
import { becomes } from './support/wait.js';

const workbook = (name) => readFileSync(new URL(`../fixtures/workbooks/${name}.xlsx`, import.meta.url));
const tags = (page) => () => page.texts(`${DIALOG} .block .tag`);

test('a workbook is corrected in its preview, stays live, and is imported again after renames', async (t) => {
  const window = await emptyProject(t);
  const { page } = window;
  await offerFile(window, 'crew.xlsx', workbook('crew'));
  await page.shows('[data-live]', '9 of 10 formulas stay live');
  await becomes(tags(page), ['Crew ↓', 'constants', 'Ships ↓']);
  await page.click(labelled('Block A2:F6'));
  await page.shows(`${DIALOG} dd`, 'Grit * Toughness');
  await page.replace(`input${labelled('Name')}`, 'sailors', Key.TAB);
  await becomes(tags(page), ['sailors ↓', 'constants', 'Ships ↓']);
  await page.click(labelled('Block A9:C12'));
  await page.pick('Split', 'Above row 12');
  await page.click(labelled('Block A12:B12'));
  await page.pick('Make', 'Nothing: leave it out');
  await page.click(labelled('Block A9:C11'));
  await page.pick('Make', 'A table, an item in each column');
  await becomes(tags(page), ['sailors ↓', 'constants', 'Ships →', 'left out']);
  await page.button('Import', DIALOG);

  await page.cellShows('Mate', 'Health', '60');
  await page.typeInCell('Mate', 'Grit', '25', Key.ENTER);
  await page.cellShows('Mate', 'Health', '75');
  // 25 of 10 + 25 + 20.
  await page.cellShows('Mate', 'Share', '45.4545%');
  await page.find(`${await page.cell('Cook', 'Luck')}.doubted`);

  await page.control('k');
  await page.type('Deck!C10');
  await page.shows('[role=option][aria-selected=true] .grow', 'Ships.Frigate.Hull');
  await page.type(Key.ENTER);
  await page.cellShows('Frigate', 'Hull', '900');

  await offerFile(window, 'crew v2.xlsx', workbook('crew-edited'));
  await becomes(tags(page), ['sailors ↓', 'constants', 'Ships →', 'left out']);
  await page.button('Changes', DIALOG);
  await page.shows(`${labelled('Changes')} tbody tr`, /^Toughness\s+3\s+5$/);
  await page.button('Import', DIALOG);
  await page.cellShows('Mate', 'Health', '100');
  await find(page, 'Go to constants');
  // Wages of 2 + 5 + 4, for 4 days.
  await page.shows(labelled('Value of wage_bill'), '44');
  await find(page, 'Show or hide the Problems panel');
  await page.shows(`${labelled('Problems panel')} .item`, /sailors\.Cook\.Luck.*=RANDBETWEEN\(1,6\)/s);
});
