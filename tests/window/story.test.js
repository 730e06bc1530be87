// The main job from end to end: import, edit, tune, set a goal, solve it, export, and come back.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { focusMainWindow, pressNatively, windowsTitled, windowTitle } from './support/desktop.js';
import { userFor } from './support/launch.js';
import { DIALOG, labelled, STRIP } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { find, offerFile } from './support/projects.js';
import { becomes, eventually } from './support/wait.js';

const MONSTERS = `id,name,level,hp,gold,ferocity,boss
wolf,Wolf,3,48,7,110%,false
moss_troll,Moss troll,12,150,55,100%,false
`;
const MILESTONE = `${labelled('Details')} [data-target*="50"]`;
const GROWTH = 'input[aria-label=Growth]';

/** The hours to level 50, worked out here from the settings that the form shows. The sample has no bonus or losses. */
async function expectedHours(page) {
  const setting = async (key) => Number((await page.texts(`[data-field=${key}] input`))[0]);
  const [base, growth, offset] = [await setting('base'), await setting('growth'), await setting('offset')];
  let minutes = 0;
  for (let level = 1; level < 50; level += 1)
    minutes += Math.round(base * growth ** (level - 1) + offset) / (30 + 4.2 * level);
  return minutes / 60;
}

/** Waits until the hours shown are those worked out, to the three digits that are shown. */
function hoursAgree(page) {
  return eventually(async () => {
    const expected = await expectedHours(page);
    const shown = parseFloat((await page.texts('[data-level="50"] strong'))[0].replaceAll(',', ''));
    assert.ok(Math.abs(shown / expected - 1) < 0.005, `${shown} h is shown, and ${expected} h expected`);
    return expected;
  });
}

test('a designer balances the starter sample', async (t) => {
  const user = userFor(t);
  let page = await user.launch();
  let solvedGrowth;

  await t.test('opens the sample', async () => {
    await page.click('[data-sample=starter]');
    await page.shows(STRIP, /^\d+ targets hold No problems$/);
    await becomes(windowTitle, /.+ – Prumo$/);
  });

  await t.test('imports their own monsters', async () => {
    await offerFile({ user, page }, 'monsters.csv', MONSTERS);
    await page.shows('[data-count=added]', '1');
    await page.shows('[data-count=changed]', '1');
    await page.button('Import', DIALOG);
    await page.cellShows('wolf', 'hp', '48');
  });

  await t.test("changes the wolf's HP, and a computed column follows", async () => {
    await page.typeInCell('wolf', 'hp', '52', Key.ENTER);
    await page.cellShows('wolf', 'hp', '52');
    await page.type(Key.UP, ...Array(6).fill(Key.RIGHT));
    await page.cellShows('wolf', 'fight_hp', '52');
  });

  await t.test('drags growth, and the chart and the hours move before letting go', async () => {
    await page.open('xp');
    const hoursBefore = await hoursAgree(page);
    const picture = () => page.run(() => document.querySelector('figure svg').innerHTML);
    const [pictureBefore, historyBefore] = [await picture(), await page.history()];

    await page.hold('Growth', 12);
    await eventually(async () => assert.ok((await hoursAgree(page)) > hoursBefore));
    assert.notEqual(await picture(), pictureBefore);
    assert.deepEqual(await page.history(), historyBefore);

    await page.letGo();
    await becomes(async () => (await page.history()).slice(1), historyBefore);
  });

  await t.test('sets level 50 in 20 hours, and sees it missed', async () => {
    await page.replace(labelled('Milestone level'), '50');
    await page.fill('Milestone time', '20');
    await page.find(`${MILESTONE}[data-status=missed]`);
    await page.shows(MILESTONE, /19–21 h$/);
    await page.shows(STRIP, /\d missed: /);
  });

  await t.test('takes a fix, and sees it met', async () => {
    await page.click(`${labelled('Details')} li:has([data-target*="50"]) span > button`, 'Solve');
    await page.button('Apply', '[data-fix="xp.growth"]');
    await page.lacks(labelled('Solve'));
    await page.find(`${MILESTONE}[data-status=met]`);
    await eventually(async () => assert.ok(Math.abs((await hoursAgree(page)) - 20) < 0.1));
    [solvedGrowth] = await page.texts(GROWTH);
  });

  await t.test('undoes and redoes it', async () => {
    await focusMainWindow();
    pressNatively('ctrl+z');
    await page.find(`${MILESTONE}[data-status=missed]`);
    pressNatively('ctrl+shift+z');
    await page.find(`${MILESTONE}[data-status=met]`);
    await page.shows(GROWTH, solvedGrowth);
  });

  await t.test('exports the table as CSV', async () => {
    const path = join(user.home, 'exported.csv');
    await page.open('monsters');
    await page.button('Export', 'main header');
    await page.button('Export…', DIALOG);
    await answerFileDialog('Export to a file', path);
    await page.shows(labelled('What was exported'), /Wrote exported\.csv[^]*monsters\.drops is left out/);
    await page.click(`${DIALOG} ${labelled('Close')}`);

    const [header, ...rows] = readFileSync(path, 'utf8')
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    const cell = (key, column) => rows.find((row) => row[0] === key)[header.indexOf(column)];
    assert.deepEqual(
      [cell('wolf', 'hp'), cell('wolf', 'fight_hp'), cell('moss_troll', 'gold')],
      ['52', '52', '55'],
    );
  });

  await t.test('quits, reopens, and all is there', async () => {
    pressNatively('ctrl+q');
    await becomes(() => windowsTitled('Prumo$'), []);
    page = await user.launch();
    await page.click(`${labelled('Recent projects')} button`);
    await page.open('monsters');
    await page.cellShows('wolf', 'hp', '52');
    await page.open('xp');
    await page.shows(GROWTH, solvedGrowth);
    await page.find(`${MILESTONE}[data-status=met]`);

    await find(page, 'Undo');
    await page.find(`${MILESTONE}[data-status=missed]`);
  });
});
