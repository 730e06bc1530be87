import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { chord, columnMenu, columnShows, headingsAre } from './support/grid.js';
import { DIALOG, labelled } from './support/page.js';
import { find, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const BEASTS = 'id,kind,hp\nrat,small,10\nwolf,big,40\nbat,small,5\nbear,big,90\n';

test('sorting and filtering leave the data alone, and a hidden row can still be gone to', async (t) => {
  const { page } = await projectWithTable(t, BEASTS);
  const steps = await page.history();
  await columnMenu(page, 'hp', 'Sort descending');
  await columnShows(page, 'id', ['bear', 'wolf', 'rat', 'bat']);
  await columnMenu(page, 'kind', 'Filter by values…');
  await page.click(`${DIALOG} label`, 'small');
  await page.button('Done');
  await columnShows(page, 'id', ['rat', 'bat']);
  await chord(page, Key.CONTROL, Key.SHIFT, 'l');
  await page.fill('Condition', 'hp < 8');
  await columnShows(page, 'id', ['bat']);
  await page.shows(labelled('Selection'), /^1 of 4 rows/);
  assert.deepEqual(await page.history(), steps);

  await find(page, 'beasts.wolf');
  await columnShows(page, 'id', ['bear', 'wolf', 'rat', 'bat']);
  await page.shows('.rgCell.current', 'wolf');

  await page.button('Clear all');
  await columnShows(page, 'id', ['rat', 'wolf', 'bat', 'bear']);
});

test('groups have totals and collapse', async (t) => {
  const { page } = await projectWithTable(t, BEASTS);
  await columnMenu(page, 'hp', 'Sort ascending');
  await columnMenu(page, 'kind', 'Group by kind');
  await becomes(async () => (await page.texts('.group[data-column="2"]')).sort(), ['130', '15']);
  await page.button('Grouped by kind');
  await becomes(async () => (await page.texts('.rgCell[data-column="2"]')).sort(), ['130', '15']);
  await page.click('.fold');
  await becomes(async () => (await page.texts('.rgCell[data-column="2"]')).length, 4);
});

test('hidden, frozen and heat columns are kept when the project is opened again', async (t) => {
  const { page } = await projectWithTable(t, 'id,a,b,hp\nrat,1,1,10\nwolf,2,2,30\nbear,3,3,50\n');
  await columnMenu(page, 'a', 'Freeze up to here');
  await columnMenu(page, 'hp', 'Heat map');
  await columnMenu(page, 'b', 'Hide');
  await headingsAre(page, ['id', 'a', 'hp']);
  await page.control('w');
  await page.click(`${labelled('Recent projects')} button`);
  await page.open('beasts');

  await headingsAre(page, ['id', 'a', 'hp']);
  await becomes(() => page.texts('.colPinStart .heading-text'), ['id', 'a']);
  const shares = () =>
    [...document.querySelectorAll('.heated')].map((it) => it.style.getPropertyValue('--share'));
  await becomes(() => page.run(shares), ['6%', '53%', '100%']);
  await page.button('1 hidden column');
  await page.click('[role=menuitem]', 'Show b');
  await headingsAre(page, ['id', 'a', 'b', 'hp']);
});
