// Follows docs/tutorial.md, step by step.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { userFor } from './support/launch.js';
import { DIALOG, labelled, STRIP } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { addComputedColumn } from './support/projects.js';
import { eventually } from './support/wait.js';

const CREW = join(import.meta.dirname, '../../docs/tutorial/crew.csv');
const PROPOSAL = labelled('Proposal');
const WINS = '[data-reading=win_rate] output';

test('the tutorial leads from a spreadsheet to a solved target, a report and an export', async (t) => {
  const user = userFor(t);
  const page = await user.launch();
  const read = (file) => readFileSync(join(user.home, file), 'utf8');

  await page.button('Import a spreadsheet');
  await answerFileDialog('Import a file', CREW);
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);
  await page.find('.rgCell.current');

  await addComputedColumn(page, 'hits_to_kill', 'ceil(Health / (crew.captain.Damage - Armor))');
  // 110 / (18 − 3) is 7.33.
  await page.cellShows('first_mate', 'hits_to_kill', '8');

  await page.click(labelled('New scenario'));
  await page.click('[role=menuitem]', 'New fight…');
  await page.replace(`${DIALOG} ${labelled('Name')}`, 'mutiny');
  await page.shows(`${DIALOG} ${labelled('Allies')}`, 'captain');
  await page.pick('Enemies', 'first_mate');
  await page.pick('Damage', 'With misses and critical hits');
  await page.button('Create', DIALOG);
  await page.find(WINS);
  // Summed over every way that the fight can go, the captain wins 75.1%. A thousand fights err by 1.4 points.
  assert.ok(Math.abs(parseFloat((await page.texts(WINS))[0]) - 75.1) < 4.2);

  await page.click(labelled('Make a target of Wins'));
  await page.replace(`${DIALOG} ${labelled('At least')}`, '55');
  await page.replace(`${DIALOG} ${labelled('At most')}`, '65', Key.ENTER);
  await page.shows(STRIP, /1 missed: mutiny: Wins/);

  await page.button('Solve', STRIP);
  await page.shows(`${PROPOSAL} h2`, /^Solved/);
  // Each reads "crew.row.Column old new change".
  const changes = (await page.texts('[data-value]')).map((line) => line.split(' '));
  await page.button('Accept', PROPOSAL);
  await page.shows(STRIP, /^1 target holds/);

  await page.open('Overview');
  await page.button('Report', 'main header');
  await page.button('Save…', DIALOG);
  await answerFileDialog('Save the report', join(user.home, 'report.html'));
  await page.lacks(DIALOG);
  assert.match(read('report.html'), /mutiny: Wins/);

  await page.open('crew');
  await page.button('Export', 'main header');
  await page.shows(`${DIALOG} ${labelled('Format')}`, 'CSV');
  await page.pick('Format', 'Unity');
  await page.button('Export…', DIALOG);
  await answerFileDialog('Export to a file', join(user.home, 'crew.json'));
  await page.lacks(DIALOG);
  await eventually(() => assert.match(read('crew.cs'), /public class CrewRow/));
  const { items } = JSON.parse(read('crew.json'));
  assert.ok(changes.length > 0);
  for (const [place, , value] of changes) {
    const [, row, column] = place.split('.');
    assert.equal(items.find(({ Name }) => Name === row)[column], Number(value));
  }
});
