// The Problems panel, the history, the sidebar's order and new tables.

import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, STRIP, labelled } from './support/page.js';
import { add, emptyProject, name, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const PANEL = labelled('Problems panel');
const HISTORY = labelled('History');

test('the Problems panel groups what is wrong, goes to it, and empties as it is mended', async (t) => {
  const { page } = await projectWithTable(t);
  await page.typeInCell('wolf', 'hp', 'lots', Key.ENTER);
  await page.cellShows('wolf', 'hp', /lots/);
  await add(page, 'rule', 'hit');
  await page.replace(`.cm-content${labelled('Steps')}`, 'missing + 1');
  await page.open('Overview');
  await page.button('2 problems', STRIP);
  await becomes(() => page.texts(`${PANEL} :is(h3, code)`), ['beasts', 'beasts.wolf.hp', 'hit', 'hit']);

  await page.click(`${PANEL} code`, 'beasts.wolf.hp');
  await page.shows('.rgCell.current', /lots/);
  await page.typeInCell('wolf', 'hp', '40', Key.ENTER);
  await becomes(() => page.texts(`${PANEL} code`), ['hit']);
  await page.click(`${PANEL} code`, 'hit');
  await page.shows(`.cm-content${labelled('Steps')}`, 'missing + 1');
});

test('on request, it lists the values on which the two arithmetics differ', async (t) => {
  const { page } = await projectWithTable(t);
  await add(page, 'constant', 'taken');
  await page.fill('taken', '=floor(90 * (1 - 30%))');
  await page.button('No problems', STRIP);
  await page.shows(PANEL, /No errors in the content/);
  await page.button('Arithmetic differences', PANEL);
  await page.shows(`${PANEL} li`, 'taken 63 on paper, 62 in game code');
});

test('a click in the history goes back to that step, and forward again', async (t) => {
  const { page } = await projectWithTable(t);
  for (const hp of ['41', '42', '43']) {
    await page.typeInCell('wolf', 'hp', hp, Key.ENTER);
    await page.shows(`${HISTORY} [aria-current] .grow`, `Set beasts.wolf.hp to ${hp}`);
  }
  for (const hp of ['41', '43']) {
    await page.click(`${HISTORY} .grow`, `Set beasts.wolf.hp to ${hp}`);
    await page.cellShows('wolf', 'hp', hp);
    await page.shows(`${HISTORY} [aria-current] .grow`, `Set beasts.wolf.hp to ${hp}`);
  }
  await page.button('Before these changes', HISTORY);
  await page.find('h2', 'An empty project');
});

test('a thing is duplicated, and moved up and down the sidebar', async (t) => {
  const { page } = await emptyProject(t);
  const order = (names) => becomes(async () => (await page.texts('nav .entry .grow')).slice(4, 6), names);
  await add(page, 'curve', 'xp');
  await page.fill('Base', '250');
  await page.pick('More', 'Duplicate');
  await name(page, 'gold');
  await page.shows(`input${labelled('Base')}`, '250');
  await order(['xp', 'gold']);
  await page.pick('More', 'Move up');
  await order(['gold', 'xp']);
  await page.pick('More', 'Move down');
  await order(['xp', 'gold']);
});

test('a new table starts from a shape, and a name in use is refused in the dialog', async (t) => {
  const { page } = await projectWithTable(t);
  await page.click(`nav ${labelled('New table')}`);
  await page.button('Items', DIALOG);
  await page.fill('Name', 'beasts');
  await page.shows(`${DIALOG} [role=alert]`, /beasts/);
  await page.fill('Name', 'gear');
  await page.find(`nav ${labelled('gear')}[aria-current]`);
  await page.button('Add the first row');
  await becomes(
    async () => (await page.texts('.heading-text')).slice(0, 4),
    ['id', 'name', 'slot', 'rarity'],
  );
});
