// Simulated players: their tabs, a new journey, and a weaker weapon that makes a milestone slip.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { userFor } from './support/launch.js';
import { DIALOG, labelled, STRIP } from './support/page.js';
import { emptyProject, find } from './support/projects.js';
import { becomes, eventually } from './support/wait.js';

const PLAYERS = labelled('Players');
const reading = (name) => `[data-reading=${name}] output`;
const tab = (page, label) => page.click('[role=tab]', label);
const chartSays = (page, title, words) => page.shows(`section${labelled(title)} figure`, new RegExp(words));

test('a designer follows the starter’s players', async (t) => {
  const page = await userFor(t).launch();
  await page.click('[data-sample=starter]');
  await find(page, 'journey');

  await t.test('the fan has the target on it, and the curve’s estimate behind', async () => {
    await page.shows(PLAYERS, 'From 100 players');
    await page.shows(reading('finish_rate'), '100%');
    await chartSays(page, 'Time to each level', 'Level 50 in play');
    await page.shows(labelled('Legend'), /Estimated by the curve/);
  });

  await t.test('the economy and the timeline tell what players did', async () => {
    await tab(page, 'Strength');
    await chartSays(page, 'Lost fights', 'Fights lost');
    await tab(page, 'Economy');
    await chartSays(page, 'Faucets and sinks', 'Enemies');
    await tab(page, 'Timeline');
    await page.shows(labelled('Moments'), /Knight puts on Wooden Sword.*Milestone: Level 50/);
  });

  await t.test('a weaker weapon makes a milestone slip in the strip', async () => {
    await tab(page, 'Milestones');
    await page.shows(PLAYERS, 'From 100 players');
    // Each persona has three times, and the regular one is the second.
    const median = '[data-key="Level 10"] td:nth-of-type(5) button';
    const hours = Number((await page.texts(median))[0]);
    await page.click(median);
    await page.replace(`${DIALOG} ${labelled('At most')}`, (hours * 1.02).toFixed(3));
    await page.button('Add the target', DIALOG);
    await page.shows(STRIP, /^\d+ targets hold No problems$/);

    await page.open('items');
    await page.typeInCell('wooden_sword', 'attack', '1', Key.ENTER);
    await page.shows(STRIP, /missed.*Hours to Level 10, Regular/);
  });
});

test('a journey hands its rates to the curve', async (t) => {
  const page = await userFor(t).launch();
  await page.click('[data-sample=starter]');
  await find(page, 'journey');
  await page.shows(PLAYERS, 'From 100 players');
  const hours = parseFloat((await page.texts(reading('hours')))[0]);
  await tab(page, 'Walls');
  await page.button('Use these rates in xp');
  await becomes(async () => (await page.history())[0], 'Give xp the simulated XP rates');
  await page.open('xp');
  await eventually(async () => {
    const estimated = parseFloat((await page.texts('[data-level="50"] strong'))[0]);
    assert.ok(Math.abs(estimated / hours - 1) < 0.02, `${estimated} h against ${hours} h`);
  });
});

test('a journey of activities is made in an empty project', async (t) => {
  const { page } = await emptyProject(t);
  await find(page, 'New journey…');
  await page.button('Create', DIALOG);
  // 122,500 XP at 100 for two minutes, at the casual player's 85%.
  await page.shows(reading('hours'), '48 h');
  await page.pick('Persona', 'Regular');
  await page.shows(reading('hours'), '40.8 h');
});

test('a journey reuses fights, and lets skill decide them', async (t) => {
  const page = await userFor(t).launch();
  await page.click('[data-sample=starter]');
  await find(page, 'journey');
  await page.shows(PLAYERS, 'From 100 players');
  const hours = async () => parseFloat((await page.texts(reading('hours')))[0]);
  const inFull = await hours();

  await tab(page, 'Rules');
  await page.scrollTo(labelled('Players who play every fight'));
  await page.fill('Players who play every fight', '10');
  await becomes(async () => (await page.history())[0], 'Set journey.full_players to 10');
  await tab(page, 'Progress');
  await page.shows(PLAYERS, 'From 100 players');
  const reused = await hours();
  assert.ok(Math.abs(reused / inFull - 1) < 0.05, `${reused} h against ${inFull} h`);

  await tab(page, 'Rules');
  await page.scrollTo('button', 'Skill in fights');
  await page.button('Skill in fights');
  await page.replace('[data-field=skilled] .cm-content', 'attack = unit.attack * 2 ');
  await page.control(Key.ENTER);
  await tab(page, 'Progress');
  await eventually(async () => assert.ok((await hours()) < 0.95 * reused));
});

test('a long journey shows a first estimate, which stays when the run is stopped', async (t) => {
  const { page } = await emptyProject(t);
  await find(page, 'New journey…');
  await page.button('Create', DIALOG);
  await tab(page, 'Rules');
  await page.scrollTo('[data-field=runs] input');
  await page.replace('[data-field=runs] input', '9000000', Key.ENTER);
  await becomes(async () => (await page.history())[0], 'Set journey.runs to 9000000');
  await tab(page, 'Progress');
  await page.shows(PLAYERS, 'First estimate, from 8 players');
  await page.button('Stop', labelled('Simulation'));
  await page.shows(labelled('Simulation'), /^Stopped/);
  await page.shows(`[aria-busy=false] ${reading('hours')}`, '48 h');
});
