// The labs of a fight, on units whose numbers can be worked out by hand.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Origin } from 'selenium-webdriver';
import { DIALOG, EXPLAIN, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { find, userWithFile } from './support/projects.js';
import { becomes } from './support/wait.js';

const FIXTURES = join(import.meta.dirname, '../fixtures');
const SUMMARY = labelled('Summary');
const figure = (label) => `[data-reading="${label}"] output`;

/** An arrow tower hits for 5, or for 10 one time in four. An imp has 15 HP. */
async function siege(t, tab) {
  const { user, file, prumo } = userWithFile(t);
  prumo('pack', join(FIXTURES, 'towers'), file);
  const page = await user.launch(file);
  await page.open('siege');
  await page.click('[role=tab]', tab);
  return { user, page };
}

test('the hit lab counts a hit, explains a stat, and finds breakpoints', async (t) => {
  const { page } = await siege(t, 'Hit lab');
  await page.shows(figure('Average damage'), '6.25');
  // Three hits if the first two are plain, and else two: 2 + (3/4)².
  await page.shows(figure('Hits to kill'), '2.56');
  await page.find(`${labelled('Chance to kill')} figure svg`);
  await page.find(`${labelled('Steps')} [data-step=critical]`);
  await page.click(`${labelled("Attacker's stats")} [data-key=attack] button`);
  await page.shows(EXPLAIN, /attack 5 .*power/);
  await page.shows(labelled('Breakpoints'), /From 4: 4 → 3.*From 8: 3 → 2/);

  await page.pick('Attacker', 'bolt');
  await page.pick('Defender', 'troll');
  await page.shows(figure('Hits to kill'), '12');
  await page.shows(labelled('Breakpoints'), /From 11: 12 → 11 From 12: 11 → 10/);
});

test('a matrix marks its band, opens a pairing, is exported, and is kept', async (t) => {
  const { user, page } = await siege(t, 'Matrix');
  await page.shows(SUMMARY, /^8 pairings/);
  await page.pick('Show', 'Time to kill');
  await page.find(labelled('Time to kill in siege'));
  await page.fill('Wanted up to', '10');
  await page.shows(SUMMARY, '2 of 8 pairings outside the wanted band.');

  const map = await page.find('[role=tabpanel] figure');
  const { width, height } = await map.getRect();
  const cell = { origin: Origin.POINTER, x: Math.round(width / 4), y: Math.round(height / 16), duration: 0 };
  await page.driver.actions().move({ origin: map, duration: 0 }).move(cell).click().perform();
  await page.shows(`${labelled('Pairing')} h3`, 'mortar against troll');
  await page.shows(`${labelled('Pairing')} [data-reading=seconds] output`, '4 s');

  await page.click(labelled('Export as CSV'));
  await answerFileDialog('Export the matrix', join(user.home, 'matrix.csv'));
  await page.shows(labelled('Messages'), /Saved matrix\.csv/);
  assert.match(readFileSync(join(user.home, 'matrix.csv'), 'utf8'), /\nbolt,2,12\nmortar,1,4\nzap,1,2\n$/);

  await page.button('Open in the hit lab');
  await page.shows(figure('Average damage'), '30');
  await page.click('[role=tab]', 'Matrix');
  await page.shows(SUMMARY, /^2 of 8/);
  await page.button('Keep in the project');
  await becomes(async () => (await page.history()).some((step) => /siege|Set|Change/.test(step)), true);
  await page.lacks('[role=tabpanel] button[title^=Everyone]');
  await page.shows(SUMMARY, /^2 of 8/);
});

test('weights name capped and unread stats, and the score check a mispriced build', async (t) => {
  const { page } = await siege(t, 'Stat weights');
  await page.pick('Weighed by', 'Damage per second');
  await page.shows('[data-key=crit] td:last-child', 'Capped');
  await page.shows('[data-key=luck] strong', '0');
  await page.fill('Add to attack', '10');
  await page.pick('Weighed by', 'Length');
  await page.shows('[data-key=attack] strong', /^−1\.[3-8]/);

  await page.click('[role=tab]', 'Score check');
  await page.pick('Strength', 'Damage per second');
  await page.shows(labelled('Mispriced builds'), /^(bolt scores 50, too high|mortar scores 30, too low)/);
});

test('the odds of a drop and of a ladder are plotted', async (t) => {
  const { page } = await siege(t, 'Hit lab');
  await find(page, 'Open the odds of drops and upgrades');
  await page.shows('[data-reading=p50] output', '69');
  await page.shows('[data-reading=p95] output', '299');
  await page.fill('Chance', '0.6');
  await page.fill('Each failure adds', '6');
  await page.fill('From try', '74');
  await page.shows('[data-reading=mean] output', '62.3');
  await page.button('An upgrade ladder');
  await page.fill('Chances', '[50%, 50%, 25%]');
  await page.shows('[data-reading=mean] output', '220');
  await page.find(`${labelled('Cost of each player')} figure svg`);
});

test('an imported troop opens as a fight, with what it leaves out', async (t) => {
  const { user, file, prumo } = userWithFile(t);
  prumo('new', file);
  prumo('import', file, join(FIXTURES, 'rpgmaker'));
  const page = await user.launch(file);
  await page.open('troops');
  await page.button('Open as a fight', 'main header');
  await page.shows(DIALOG, /Enemies that appear halfway: wisp\./);
  await page.click(`${DIALOG} ${labelled('Close')}`);
  await page.click('[role=tab]', 'Hit lab');
  // Ana has 17 + 8 attack and the crab 9 defense: 25 × 4 − 9 × 2, and a fifth more at most.
  await page.shows(figure('Most'), '98');
});
