// From a missed target to an accepted proposal; and rows, sweeps and paces.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key, Origin } from 'selenium-webdriver';
import { DIALOG, EXPLAIN, labelled, STRIP } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { add, addComputedColumn, emptyProject, find, projectWithTable } from './support/projects.js';
import { becomes, eventually } from './support/wait.js';

const PROPOSAL = labelled('Proposal');
const field = (key) => `[data-field=${key}] input`;

async function addConstant(page, name, value) {
  await add(page, 'constant', name);
  await page.fill(name, value);
}

async function addTarget(page, name, formula, min, max) {
  await add(page, 'target', name);
  await page.fill('Formula', formula);
  await page.replace(field('max'), max, Key.ENTER);
  await page.replace(field('min'), min, Key.ENTER);
  await page.shows(`[data-target="${name}"] .hint`, `${min}–${max}`);
}

async function letMove(page, button, name) {
  await page.button(button);
  await page.type(name);
  await page.click(`${DIALOG} .item`, name);
  await page.find(`[data-input="${name}"]`);
}

/** A hit of 10 × 10, where 400 is wanted. */
async function withMissedTarget(t) {
  const { page, user } = await emptyProject(t);
  await addConstant(page, 'power', '10');
  await addConstant(page, 'speed', '10');
  await addTarget(page, 'Damage', 'power * speed', '390', '410');
  return { page, user };
}

test('a missed target becomes a proposal, which is accepted as one undo step', async (t) => {
  const { page } = await withMissedTarget(t);
  await page.button('Solve', STRIP);
  await page.button('Move several numbers…');
  await page.shows(`${PROPOSAL} h2`, 'Solved by changing 2 values');
  await becomes(() => page.texts('[data-value]'), ['power 10 20 +100%', 'speed 10 20 +100%']);
  await page.shows('[data-move=Damage][data-status=met]', 'Damage Wanted 390–410 100 400');
  await page.shows(STRIP, /1 missed/);

  await page.fill('To', '12');
  await page.replace(`[data-input=speed] ${labelled('To')}`, '15', Key.ENTER);
  await page.shows(
    PROPOSAL,
    /^Not solved\. This is the nearest result.*power at 12, the top of its range.*speed at 15, the top of its range/,
  );
  await page.replace(`[data-input=speed] ${labelled('To')}`, Key.BACK_SPACE, Key.ENTER);
  await page.shows('[data-value=power]', 'power 10 12 +20%');
  await page.button('Accept', PROPOSAL);
  await page.shows(STRIP, /^1 target holds/);
  await becomes(async () => (await page.history())[0], 'Change 2 values');
  await find(page, 'Undo');
  await page.shows(STRIP, /Damage is 100/);
});

test('the fewest changes and just inside the band can be chosen', async (t) => {
  const { page } = await withMissedTarget(t);
  await page.button('Solve', STRIP);
  await page.button('Move several numbers…');
  await page.shows(`${PROPOSAL} h2`, 'Solved by changing 2 values');
  await page.button('Fewest');
  await page.shows(`${PROPOSAL} h2`, 'Out of date');
  await page.shows(`${PROPOSAL} button:disabled`, 'Accept');
  await page.button('Just inside');
  await page.button('Solve', 'main');
  await page.shows(`${PROPOSAL} h2`, 'Solved by changing 1 value');
  await page.shows('[data-value]', /^(power|speed) 10 39 \+290%$/);
});

test('the solver and a sweep follow edits', async (t) => {
  const { page } = await withMissedTarget(t);
  await page.button('Sweep…');
  await letMove(page, 'Add a number or a column', 'speed');
  await page.fill('From', '3');
  await page.fill('To', '13');
  await page.replace(labelled('In steps of'), '5', Key.ENTER);
  await page.click('figure');
  await page.shows(labelled('Selected point'), /^80 speed 8/);
  await page.button('Solver');
  await letMove(page, 'Add a number or a column', 'power');
  await page.button('Solve', 'main');
  await page.shows('[data-value=power]', 'power 10 40 +300%');

  await page.open('Constants');
  await page.fill('power', '20');
  await page.open('Targets');
  await page.button('Solver');
  await page.shows('[data-input=power] .figure', '20');
  await page.shows(labelled('Answer'), /^The project has changed/);
  await page.lacks(PROPOSAL);
  await page.button('Solve again');
  await page.shows('[data-value=power]', 'power 20 40 +100%');

  await page.button('Sweeps');
  await page.find('figure[aria-busy=false]');
  await page.click('figure');
  await page.shows(labelled('Selected point'), /^160 speed 8/);
  await page.button('Use these values');
  await page.shows('[data-input=speed] .figure', '8');
});

test('a long search shows its best so far, which Stop makes the proposal', async (t) => {
  const { page } = await emptyProject(t);
  await addConstant(page, 'power', '10');
  // No power gives 400, so the search goes on for a thousand trials, each of which adds up a long range.
  await addTarget(page, 'Damage', 'min(power * 10, 300) + 0 * sum(1..3000000)', '390', '410');
  await page.button('Solver');
  await letMove(page, 'Add a number or a column', 'power');
  await page.button('Solve', 'main');
  await page.shows('main h2.heading', 'The best so far meets 0 of 1');
  await page.find('[data-value=power]');
  await page.button('Stop', 'main');
  await page.shows(`${PROPOSAL} h2`, 'Stopped. This is the best so far');
  await page.button('Accept anyway', PROPOSAL);
  await page.shows(STRIP, /Damage is (1[1-9]\d|2\d\d|300)/);
});

test('a cell becomes a target for every row, and each row is solved', async (t) => {
  const { page } = await projectWithTable(t);
  await addComputedColumn(page, 'hits', 'hp / (10 - armor)');
  await page.click(await page.cell('wolf', 'hits'));
  await page.shows(`${EXPLAIN} code`, 'beasts.wolf.hits');
  await page.click(labelled('Keep this in a band…'));
  await page.button('Each row of beasts', DIALOG);
  await page.replace(`${DIALOG} ${labelled('At least')}`, '3.9');
  await page.replace(`${DIALOG} ${labelled('At most')}`, '4.1');
  await page.replace(`${DIALOG} .cm-content`, 'armor > 1');
  await page.button('Add the target', DIALOG);
  await page.shows(STRIP, /Hits of all beasts is 18 in bear/);

  await page.button('Solve', STRIP);
  // Hits of 7 and 5. The rat is left out by the filter.
  await becomes(() => page.texts('[data-value]'), ['beasts.wolf.hp 40 28 −30%', 'beasts.bear.hp 90 20 −78%']);
  await page.shows('[data-move]', /0 of 2 rows 2 of 2 rows$/);
  await page.find('[data-picture="Hits of all beasts"] svg circle');
  await page.button('Accept', PROPOSAL);
  await page.open('beasts');
  await page.cellShows('bear', 'hits', '4');
});

test('a bar of the tornado opens a sweep, whose point is taken and whose numbers are exported', async (t) => {
  const { page, user } = await withMissedTarget(t);
  await page.button('What moves this?');
  await page.find('[data-picture="What moves “Damage”"] figure text');
  await page.run(() => document.querySelector('figure').scrollIntoView());
  const [x, y] = await page.run(() => {
    const { left, top, width, height } = document.querySelector('figure rect').getBoundingClientRect();
    return [left + width / 2, top + height / 2].map(Math.round);
  });
  await page.driver.actions().move({ x, y, duration: 0 }).perform();
  await page.shows('[role=tooltip]', 'power At 9 90 At 11 110');
  await page.driver.actions().press().release().perform();
  await page.find('[data-input=power]');
  await page.hover('figure');
  await page.shows('[role=tooltip]', /^power 1?\d Damage 1?\d0$/);

  await letMove(page, 'Add a second input', 'speed');
  await page.button('5', labelled('Values of each'));
  for (const input of ['power', 'speed']) {
    await page.replace(`[data-input=${input}] ${labelled('From')}`, '10');
    await page.replace(`[data-input=${input}] ${labelled('To')}`, '30', Key.ENTER);
  }
  await becomes(async () => (await page.texts('figure')).join().includes('900'), true);
  await page.click(labelled('Export the numbers as CSV'));
  const path = join(user.home, 'swept.csv');
  await answerFileDialog('Export the sweep', path);
  await eventually(() =>
    assert.match(readFileSync(path, 'utf8'), /^power,speed,Damage\n10,10,100\n15,10,150\n/),
  );
  await page.click('figure');
  await page.shows(labelled('Selected point'), /^400 power 20 · speed 20/);
  await page.button('Use these values');
  await page.shows(STRIP, /^1 target holds/);
});

test('a pace is typed and drawn, and becomes the curve', async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'curve', 'xp');
  await page.fill('Last level', '11');
  await page.fill('XP per minute', '10');
  await page.button('From a pace');
  const minutes = (level) => `${DIALOG} [data-level="${level}"] ${labelled('Minutes')}`;
  await page.shows(minutes(1), '10');
  await page.replace(minutes(1), '2', Key.ENTER);
  await page.replace(minutes(3), '6', Key.ENTER);
  await page.find(`${DIALOG} figure[aria-busy=false]`);

  // From the middle of the chart to the right, past the stop at level 7, which was 23 minutes.
  const drag = page.driver
    .actions()
    .move({ origin: await page.find(`${DIALOG} figure`), y: -100, duration: 0 })
    .press();
  for (let step = 0; step < 6; step += 1) drag.move({ origin: Origin.POINTER, x: 25, duration: 0 });
  await drag.release().perform();
  await eventually(async () => assert.ok(Number((await page.texts(minutes(8)))[0]) > 35));
  await page.button('Use this curve', DIALOG);
  await page.lacks(DIALOG);
  await page.control('k');
  await page.type('=xp(2)');
  await page.type(Key.ENTER);
  await page.shows(`${EXPLAIN} output`, '40');
});
