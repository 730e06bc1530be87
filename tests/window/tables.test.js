import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { columnMenu } from './support/grid.js';
import { DIALOG, EXPLAIN, labelled, STRIP } from './support/page.js';
import { add, addComputedColumn, emptyProject, offerFile, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const PANEL = labelled('Column settings');

test('fast typing lands in the cells that the keys lead to', async (t) => {
  const { page } = await projectWithTable(t);
  await page.typeInCell('rat', 'hp', '11', Key.ENTER, '41', Key.TAB, '4', Key.DOWN, '99', Key.ESCAPE);
  await page.type(Key.LEFT, Key.F2, '5', Key.ENTER);
  await becomes(() => page.texts('.rgCell[data-column="1"]'), ['11', '41', '905']);
  await becomes(() => page.texts('.rgCell[data-column="2"]'), ['1', '4', '5']);
});

test('an edit keeps the line breaks of a text', async (t) => {
  const { page } = await projectWithTable(t, 'id,story\nrat,"Small\nand grey"\n');
  const stored = async () => (await page.find(`${EXPLAIN} output`)).getAttribute('textContent');
  await page.click(await page.cell('rat', 'story'));
  await page.type(Key.F2, '!', Key.ENTER, Key.UP);
  await becomes(stored, 'Small\nand grey!');
  await page.replace(labelled('Value of the cell'), 'Big↵and brown', Key.ENTER);
  await becomes(stored, 'Big\nand brown');
});

test('a computed cell is explained, overridden and reset', async (t) => {
  const { page } = await projectWithTable(t);
  await addComputedColumn(page, 'tough', 'hp * (1 + armor / 10)');
  await page.cellShows('wolf', 'tough', '52');

  await page.click(await page.cell('bear', 'tough'));
  await page.shows(`${EXPLAIN} output`, '135');
  await page.shows(`${EXPLAIN} [data-step=hp] .value`, '90');

  await page.type('500', Key.ENTER, Key.UP);
  await page.shows('.rgCell.overridden', '500');
  await page.button('Reset to formula');
  await page.cellShows('bear', 'tough', '135');
  await page.lacks('.rgCell.overridden');

  await page.click(`${EXPLAIN} [data-step=hp] .go`);
  await page.shows('.rgCell.current', '90');
});

test('a broken formula is kept, says why, and is mended; names are completed', async (t) => {
  const { page } = await projectWithTable(t);
  await addComputedColumn(page, 'tough', 'armro + 1');
  await page.shows(`${PANEL} .mark-error`, 'armro');
  await page.shows(`${PANEL} [role=alert]`, /armro.*armor/);
  await page.cellShows('wolf', 'tough', 'Error');
  await page.shows(STRIP, /1 problem/);

  await page.button('Use armor', PANEL);
  await page.cellShows('wolf', 'tough', '4');

  await page.replace(`${PANEL} .cm-content`, '2 * arm');
  await page.shows('.cm-tooltip-autocomplete [aria-selected] .cm-completionLabel', 'armor');
  await page.type(Key.TAB, Key.ENTER);
  await page.cellShows('wolf', 'tough', '6');
});

test('text in a number column is kept, with its error beside it', async (t) => {
  const { page } = await projectWithTable(t);
  await page.typeInCell('wolf', 'hp', 'lots', Key.ENTER, Key.UP);
  await page.shows('.rgCell.failed', 'lots');
  await page.shows('[role=grid] [role=alert]', /beasts\.wolf\.hp.*number.*"lots"/);
});

test('deleting a column in use lists its users first', async (t) => {
  const { page } = await projectWithTable(t);
  await addComputedColumn(page, 'tough', 'hp * 2');
  await columnMenu(page, 'hp', 'Column settings');
  await page.shows(`${PANEL} h2`, 'Column hp');
  await page.click(labelled('Delete column'));
  await page.shows(`${DIALOG} li`, 'beasts.tough');
  await page.button('Delete anyway');
  await becomes(() => page.texts('.heading-text'), ['id', 'armor', 'tough']);
  await page.cellShows('wolf', 'tough', 'Error');
  await page.control('z');
  await page.cellShows('wolf', 'tough', '80');
});

test('a table is built from nothing, and a row deleted', async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'table', 'gems');
  await page.button('Row', 'main header');
  await page.find('[role=grid] input:focus');
  await page.find('.rgCell.current');
  await page.type('ruby', Key.ENTER, Key.UP);
  await page.shows('.rgCell.current', 'ruby');
  await page.click(labelled('More'));
  await page.click('[role=menuitem]', 'Delete row ruby');
  await page.find('h2', 'No rows yet');
});

test('the last of 20,000 rows is reached and edited', async (t) => {
  const rows = Array.from({ length: 20_000 }, (_, index) => `m${index + 1},${(index + 1) * 3}`);
  const { page } = await projectWithTable(t, `id,hp\n${rows.join('\n')}\n`);
  await page.click(await page.cell('m1', 'hp'));
  await page.control(Key.END);
  await page.cellShows('m20000', 'hp', '60,000');
  await page.type('7', Key.UP);
  await page.cellShows('m20000', 'hp', '7');
  await page.shows('.rgCell.current', '59,997');
});

test('an import asks which mark is the decimal one', async (t) => {
  const window = await emptyProject(t);
  const { page } = window;
  await offerFile(window, 'ships.csv', 'id;mass\nsloop;1,250\nbrig;2,500\n');
  await page.button('Comma: 1.234,5');
  await page.shows('[data-count=added]', '2');
  await page.button('Import', DIALOG);
  await page.cellShows('sloop', 'mass', '1.25');
});
