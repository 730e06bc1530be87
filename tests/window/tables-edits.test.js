// An edit in the grid changes what was meant, and nothing else.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import {
  chord,
  closePanel,
  columnMenu,
  columnShows,
  FORM,
  headingsAre,
  pressInWindow,
  putOnClipboard,
  select,
  SETTINGS,
} from './support/grid.js';
import { DIALOG, labelled } from './support/page.js';
import { add, emptyProject, projectWithTable, storedProject } from './support/projects.js';
import { becomes } from './support/wait.js';

const { CONTROL, ENTER, SHIFT, TAB } = Key;
const GEAR = 'id,slot,hp,cost\na,longsword,3,10\nb,earring,1,20\nc,longsword,2,30\n';

async function makeChoice(page, column) {
  await columnMenu(page, column, 'Column settings');
  await page.shows(`${SETTINGS} h2`, `Column ${column}`);
  await page.pick('Type', 'Choice');
  await page.button('Change type', DIALOG);
  await page.find(labelled('Label longsword'));
}

test('rows stay put under a filter and a sort until the view is applied again', async (t) => {
  const { page } = await projectWithTable(t, GEAR);
  await chord(page, CONTROL, SHIFT, 'l');
  await page.fill('Condition', 'slot = "longsword"');
  await columnShows(page, 'id', ['a', 'c']);
  await page.typeInCell('a', 'slot', 'axe', TAB, '4', TAB, '11', ENTER);
  await columnShows(page, 'cost', ['11', '30']);
  await columnShows(page, 'hp', ['4', '2']);
  await page.click('[data-spare="0"]');
  await putOnClipboard(page, 'd\tcap\t0\n');
  await pressInWindow('ctrl+v');
  await columnShows(page, 'id', ['a', 'c', 'd']);
  await page.button('Apply again');
  await columnShows(page, 'id', ['c']);

  await page.button('Clear all');
  await columnMenu(page, 'hp', 'Sort ascending');
  await columnShows(page, 'id', ['d', 'b', 'c', 'a']);
  await page.typeInCell('d', 'hp', '5', ENTER, '7', ENTER, '9', ENTER, Key.F4);
  await page.shows(`${FORM} h2`, 'Row a');
  await page.replace(`${FORM} [data-field=hp] input`, '0', ENTER);
  await columnShows(page, 'hp', ['5', '7', '9', '0']);
  await page.shows(`${FORM} h2`, 'Row a');
  await page.button('Apply again');
  await columnShows(page, 'id', ['a', 'd', 'b', 'c']);
});

test('rows that are copied sorted and pasted back keep their identity', async (t) => {
  const { page } = await projectWithTable(t);
  await page.typeInCell('rat', 'armor', '=beasts.bear.hp', ENTER);
  await columnMenu(page, 'id', 'Sort ascending');
  await columnShows(page, 'id', ['bear', 'rat', 'wolf']);
  await select(page, ['bear', 'id'], ['wolf', 'hp']);
  await pressInWindow('ctrl+c');
  await page.button('Clear all');
  await columnShows(page, 'id', ['rat', 'wolf', 'bear']);
  await page.click(await page.cell('rat', 'id'));
  await pressInWindow('ctrl+v');
  await columnShows(page, 'id', ['bear', 'rat', 'wolf']);
  await columnShows(page, 'armor', ['5', '90', '3']);
});

test('Delete takes the row that was selected, though the file reloads under its dialog', async (t) => {
  const { prumo, open } = storedProject(t);
  prumo('add game.prumo constant foe value==beasts.wolf.hp');
  const page = await open();
  await page.click(await page.cell('wolf', 'hp'));
  await page.control('-');
  await page.shows(`${DIALOG} h2`, 'Delete row wolf?');
  prumo('remove game.prumo beasts.rat');
  await columnShows(page, 'id', ['wolf', 'bear']);
  await page.shows('.rgCell.current', '40');
  await page.button('Delete anyway');
  await columnShows(page, 'id', ['bear']);
});

test('a first formula asks about typed values, and the formula bar says what it edits', async (t) => {
  const { page } = await projectWithTable(t);
  await columnMenu(page, 'armor', 'Column settings');
  await page.shows(`${SETTINGS} h2`, 'Column armor');
  await page.fill('Formula', 'hpp / 10');
  await page.shows(`${DIALOG} [aria-pressed=true]`, 'Keep them, as set by hand');
  await page.button('Cancel', DIALOG);
  await columnShows(page, 'armor', ['1', '3', '5']);
  await page.fill('Formula', 'hp / 10');
  await becomes(() => page.texts(`${DIALOG} .outcome`), ['1', '4', '9']);
  await page.button('Replace the values', DIALOG);
  await columnShows(page, 'armor', ['1', '4', '9']);
  await closePanel(page);

  await page.click(await page.cell('wolf', 'armor'));
  await page.shows('.address', /^armor\s+all rows$/);
  await page.type('7', ENTER, Key.UP);
  await page.shows('.address', 'wolf.armor');
  await page.fill('Value of the cell', '8');
  await columnShows(page, 'armor', ['1', '8', '9']);
});

test("a cell's formula survives cut and paste", async (t) => {
  const { page } = await projectWithTable(t);
  await page.typeInCell('rat', 'armor', '=hp * 2', ENTER);
  await page.cellShows('rat', 'armor', '20');
  await page.click(await page.cell('rat', 'armor'));
  await pressInWindow('ctrl+x');
  await columnShows(page, 'armor', ['', '3', '5']);
  await page.click(await page.cell('bear', 'armor'));
  await pressInWindow('ctrl+v');
  await columnShows(page, 'armor', ['', '3', '180']);
});

test('a filter follows a renamed label, and the end of a label does not stand for it', async (t) => {
  const { page } = await projectWithTable(t, GEAR);
  await makeChoice(page, 'slot');
  await columnMenu(page, 'slot', 'Filter by values…');
  await page.click(`${DIALOG} label`, 'longsword');
  await page.button('Done');
  await page.fill('Label longsword', 'blade');
  await page.shows('.chip', 'slot: blade');
  await columnShows(page, 'slot', ['blade', 'blade']);
  await page.typeInCell('a', 'slot', 'ring', ENTER);
  await columnShows(page, 'slot', ['ring', 'blade']);
});

test('a change to percent asks what the numbers mean', async (t) => {
  const { page } = await projectWithTable(t);
  await columnMenu(page, 'hp', 'Column settings');
  await page.shows(`${SETTINGS} h2`, 'Column hp');
  await page.pick('Type', 'Percent');
  await becomes(() => page.texts(`${labelled('Meaning')} button`), ['90%', '9000%']);
  await page.button('Change type', DIALOG);
  await columnShows(page, 'hp', ['10%', '40%', '90%']);
});

test('a new table takes a paste at once, with headings of any name', async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'table', 'gems');
  await page.find('[role=grid] input:focus');
  await putOnClipboard(page, 'Gem\tValue\nruby\t12\n');
  await pressInWindow('ctrl+v');
  await headingsAre(page, ['Gem', 'Value']);
  await columnShows(page, 'Value', ['12']);
});

test("Tab goes from a pace's retyped level to its minutes", async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'curve', 'xp');
  await page.fill('XP per minute', '10');
  await page.button('From a pace');
  await page.replace(`[data-level="1"] ${labelled('Level')}`, '2', TAB);
  const focused = await page.find('[data-level="2"] input:focus');
  assert.equal(await focused.getAttribute('aria-label'), 'Minutes');
});
