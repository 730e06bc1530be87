import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import {
  addColumn,
  chord,
  clipboardHolds,
  closePanel,
  columnMenu,
  columnShows,
  drag,
  headingsAre,
  menuOf,
  pressInWindow,
  putOnClipboard,
  select,
} from './support/grid.js';
import { DIALOG, labelled } from './support/page.js';
import { add, addComputedColumn, emptyProject, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const { ALT, CONTROL, DOWN, ENTER, RIGHT, SHIFT, TAB, UP } = Key;
const number = (row) => `.rgCell.gutter[data-row="${row}"]`;

test('an item table is built from nothing, a block pasted, a column in use renamed, and all undone', async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'table', 'items');
  await addColumn(page, 'attack', 'Whole number');
  await addComputedColumn(page, 'price', 'attack * 12');
  await closePanel(page);

  await page.click('[data-spare="0"]');
  await page.type('dagger', TAB, '3', ENTER);
  await columnShows(page, 'price', ['36']);
  await putOnClipboard(page, 'sword\t7\r\naxe\t9\r\n');
  await pressInWindow('ctrl+v');
  await columnShows(page, 'id', ['dagger', 'sword', 'axe']);
  await columnShows(page, 'price', ['36', '84', '108']);

  await columnMenu(page, 'attack', 'Rename…');
  await page.fill('Name', 'damage');
  await page.click(await page.cell('axe', 'price'));
  await page.shows(labelled('Formula of the column'), 'damage * 12');
  await columnShows(page, 'price', ['36', '84', '108']);

  await page.control('z');
  await page.shows(labelled('Formula of the column'), 'attack * 12');
  await page.control('z');
  await columnShows(page, 'id', ['dagger']);
  // Two cells; two columns, each added, named and given a type or a formula; and the table and its name.
  for (let step = 0; step < 2 + 6 + 2; step += 1) await page.control('z');
  await page.find('h2', 'An empty project');
  await page.find('nav [aria-label^=Undo]:disabled ~ [aria-label^=Redo]');
});

test('a block with headings is pasted into an empty table', async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'table', 'gems');
  await page.click('[data-spare="0"]');
  await putOnClipboard(page, 'id\tvalue\tchance\nruby\t1200\t5%\nopal\t80\t40%\n');
  await pressInWindow('ctrl+v');
  await headingsAre(page, ['id', 'value', 'chance']);
  await columnShows(page, 'value', ['1,200', '80']);
  await columnShows(page, 'chance', ['5%', '40%']);
});

test('a block is copied, cut and pasted through the system clipboard', async (t) => {
  const { page } = await projectWithTable(t);
  await select(page, ['wolf', 'hp'], ['bear', 'armor']);
  await pressInWindow('ctrl+c');
  await clipboardHolds(page, '40\t3\n90\t5');
  await menuOf(page, await page.find(await page.cell('wolf', 'hp')), 'Copy with headings');
  await clipboardHolds(page, 'hp\tarmor\n40\t3\n90\t5');

  await page.click(await page.cell('rat', 'hp'));
  await pressInWindow('ctrl+x');
  await columnShows(page, 'hp', ['', '40', '90']);
  await select(page, ['rat', 'armor'], ['wolf', 'armor']);
  await pressInWindow('ctrl+v');
  await columnShows(page, 'armor', ['10', '10', '5']);
  await menuOf(page, await page.find(await page.cell('bear', 'hp')), 'Paste');
  await columnShows(page, 'hp', ['', '40', '10']);
});

test('cells, columns, rows and everything are selected, summed and cleared', async (t) => {
  const { page } = await projectWithTable(t);
  await page.click(await page.cell('rat', 'hp'));
  await chord(page, SHIFT, DOWN);
  await chord(page, SHIFT, RIGHT);
  await page.shows('[data-figure=Sum]', '54');
  await page.shows('[data-figure=Average]', '13.5');
  await page.click('.heading-text', 'hp');
  await page.shows('[data-figure=Sum]', '140');
  await pressInWindow('ctrl+a');
  await page.shows('[data-figure=Sum]', '149');
  await page.click(await page.cell('rat', 'id'));
  await page.click(number(2));
  await page.shows('[data-figure=Sum]', '95');

  await page.click(await page.cell('wolf', 'armor'));
  await chord(page, CONTROL, SHIFT, DOWN);
  await page.type(Key.DELETE);
  await columnShows(page, 'armor', ['1', '', '']);
});

test('cells are filled down, as a series, by the handle, and changed in bulk', async (t) => {
  const { page } = await projectWithTable(t, 'id,hp,armor\nrat,10,1\nwolf,40,3\nbear,,\nogre,,\n');
  await page.click('.heading-text', 'hp');
  await chord(page, CONTROL, SHIFT, 'f');
  await columnShows(page, 'hp', ['10', '40', '70', '100']);

  await select(page, ['rat', 'armor'], ['wolf', 'armor']);
  await drag(page, '.fill-handle', await page.cell('ogre', 'armor'));
  await columnShows(page, 'armor', ['1', '3', '5', '7']);
  await page.control('d');
  await columnShows(page, 'armor', ['1', '1', '1', '1']);

  await select(page, ['wolf', 'hp'], ['ogre', 'hp']);
  await page.control('m');
  await page.replace(`input${labelled('Change')}`, '* 1.1');
  await becomes(() => page.texts(`${DIALOG} .outcome`), ['44', '77', '110']);
  await page.type(ENTER);
  await columnShows(page, 'hp', ['10', '44', '77', '110']);
});

test('rows are inserted, duplicated, moved, and deleted after their users are shown', async (t) => {
  const { page } = await projectWithTable(t);
  await page.click(await page.cell('rat', 'id'));
  await page.control(ENTER);
  await page.type('bat', TAB, '7', TAB);
  await columnShows(page, 'hp', ['10', '7', '40', '90']);
  await chord(page, ALT, UP);
  await columnShows(page, 'id', ['bat', 'rat', 'wolf', 'bear']);
  await page.click(number(0));
  await drag(page, number(0), number(2));
  await columnShows(page, 'id', ['rat', 'wolf', 'bat', 'bear']);
  await chord(page, CONTROL, SHIFT, 'd');
  await columnShows(page, 'hp', ['10', '40', '7', '7', '90']);

  await page.typeInCell('bear', 'hp', '=beasts.wolf.hp * 3', ENTER);
  await page.cellShows('bear', 'hp', '120');
  await drag(page, number(0), number(1));
  await page.control('-');
  await page.shows(`${DIALOG} li`, 'beasts.bear.hp');
  await page.button('Delete anyway');
  await columnShows(page, 'hp', ['7', '7', 'Error']);

  await menuOf(page, await page.find(number(2)), 'Insert several rows…');
  await page.find(`${DIALOG} input:focus`);
  await page.type('4', ENTER);
  await page.shows(labelled('Selection'), /^7 rows/);
});

test('columns are moved, duplicated and inserted', async (t) => {
  const { page } = await projectWithTable(t);
  await menuOf(page, await page.find('.heading-text', 'hp'), 'Move right');
  await headingsAre(page, ['id', 'armor', 'hp']);
  await page.click('.heading-text', 'hp');
  await drag(page, ['.heading-text', 'hp'], ['.heading-text', 'armor']);
  await headingsAre(page, ['id', 'hp', 'armor']);
  await columnMenu(page, 'hp', 'Duplicate column');
  await columnShows(page, 'hp_copy', ['10', '40', '90']);
  await columnMenu(page, 'hp', 'Insert column before');
  await headingsAre(page, ['id', 'new_column', 'hp', 'hp_copy', 'armor']);
});

test('text is found and replaced', async (t) => {
  const { page } = await projectWithTable(t, 'id,title\na,Iron Sword\nb,Oak Bow\nc,Iron Axe\nd,Iron Cap\n');
  await page.control('h');
  await page.find('[role=search] input:focus');
  await page.type('iron', ENTER, ENTER);
  await page.shows('[role=search] output', '2 of 3');
  await page.shows('.rgCell.current.found', 'Iron Axe');
  await page.fill('Replace with', 'Steel');
  await columnShows(page, 'title', ['Iron Sword', 'Oak Bow', 'Steel Axe', 'Iron Cap']);
  await page.button('Replace all');
  await columnShows(page, 'title', ['Steel Sword', 'Oak Bow', 'Steel Axe', 'Steel Cap']);
});
