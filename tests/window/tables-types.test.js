import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { addColumn, chord, closePanel, columnMenu, columnShows, FORM, SETTINGS } from './support/grid.js';
import { userFor } from './support/launch.js';
import { DIALOG, labelled } from './support/page.js';
import { addComputedColumn, name, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const { ALT, DOWN, ENTER, TAB } = Key;
const KEYS = 'id\nrat\nwolf\nbear\n';

test('labels are added, picked by typing, renamed, reordered, and deleted after their users are shown', async (t) => {
  const { page } = await projectWithTable(t, KEYS);
  await addColumn(page, 'size', 'Choice');
  await page.replace(labelled('New label'), 'small', ENTER, 'large', ENTER);
  await page.find(labelled('Label large'));
  await page.typeInCell('rat', 'size', 'sm', ENTER, ENTER);
  await becomes(() => page.texts('[role=option]'), ['small', 'large']);
  await page.type(DOWN, DOWN, ENTER, 'huge');
  await page.click('[role=option]', 'huge');
  await becomes(() => page.texts('.rgCell .chip'), ['small', 'large', 'huge']);

  await page.fill('Label small', 'tiny');
  await columnShows(page, 'size', ['tiny', 'large', 'huge']);
  await page.click(labelled('Move huge up'));
  await becomes(() => page.texts('[aria-label^="Label "]'), ['tiny', 'huge', 'large']);
  await page.click(labelled('Delete large'));
  await page.shows(`${DIALOG} li`, 'beasts.wolf.size');
  await page.button('Delete anyway');
  await page.shows('.rgCell.failed', 'large');
});

test('a reference is picked, read through and followed', async (t) => {
  const { page } = await projectWithTable(t);
  await addColumn(page, 'prey', 'Reference');
  await closePanel(page);
  await page.typeInCell('bear', 'prey', 'wo', ENTER);
  await page.cellShows('bear', 'prey', 'wolf');
  await page.typeInCell('bear', 'hp', '=prey.hp * 2', TAB, TAB);
  await page.shows('.rgCell.own-formula', '80');
  await chord(page, ALT, ENTER);
  await page.shows('.rgCell.first.current', 'wolf');
});

test('dates, ranges, dice, durations, lists and formulas are typed and read', async (t) => {
  const { page } = await projectWithTable(t, KEYS);
  const types = { a: 'Date', b: 'Damage range', c: 'Dice', d: 'Duration', e: 'List', f: 'Formula per row' };
  for (const [column, type] of Object.entries(types)) await addColumn(page, `x${column}`, type);
  await closePanel(page);
  await page.typeInCell(
    'rat',
    'id',
    TAB,
    '2026-03-01',
    TAB,
    '16-26',
    TAB,
    '2d6+3',
    TAB,
    '90s',
    TAB,
    '1, 2',
    TAB,
  );
  await page.type('xb.mean + xc.max + xd + sum(xe) + 0', ENTER);
  // 21 + 15 + 90 + 3
  await page.cellShows('rat', 'xf', '129');
  await page.cellShows('rat', 'xd', '1m 30s');
  await page.lacks('.rgCell.failed');
});

test('a change of type first shows what would not convert, and bounds warn', async (t) => {
  const { page } = await projectWithTable(t, 'id,hp\nrat,10\nwolf,lots\nbear,many\n');
  await columnMenu(page, 'hp', 'Column settings');
  await page.pick('Type', 'Whole number');
  await becomes(() => page.texts(`${DIALOG} li .figure`), ['lots', 'many']);
  await page.button('Change anyway');
  await becomes(() => page.texts('.rgCell.failed'), ['lots', 'many']);
  await page.find(`${SETTINGS} ${labelled('Highest')}`);
  await page.fill('Highest', '8');
  await page.click('.rgCell.doubted');
  await page.shows('[role=grid] [role=status]', /10.*8/);
});

test('the row form edits a row and its child rows', async (t) => {
  const { page } = await projectWithTable(t);
  await addComputedColumn(page, 'tough', 'hp * 2');
  await addColumn(page, 'drops', 'Child rows');
  await page.shows('nav [aria-label=beasts] + .entry', /drops/);
  await closePanel(page);
  await page.typeInCell('wolf', 'drops', ENTER);
  await page.shows(`${FORM} h2`, 'Row wolf');
  await page.button('Add a column', FORM);
  await name(page, 'gold');
  await page.open('beasts');
  await page.typeInCell('wolf', 'drops', ENTER);
  await page.find(`${FORM} [role=grid] input:focus`);
  await page.type('5', ENTER, '8', ENTER);
  await columnShows(page, 'gold', ['5', '8'], FORM);
  await page.cellShows('wolf', 'drops', '2 rows');
  await page.cellShows('rat', 'drops', '0 rows');

  await page.fill('hp', '45');
  await page.shows(`${FORM} input${labelled('tough')}`, '90');
  await page.fill('tough', '7');
  await page.shows('.rgCell.overridden', '7');
  await page.click(`${FORM} [data-field=tough] button`);
  await page.cellShows('wolf', 'tough', '90');

  // Typing that is left for another row still reaches its own.
  await page.replace(`${FORM} input${labelled('armor')}`, '4');
  await page.click(labelled('Next row'));
  await page.shows(`${FORM} h2`, 'Row bear');
  await columnShows(page, 'armor', ['1', '4', '5']);
});

test("the sample's drops are typed under their monster, and an unlock time is added", async (t) => {
  const page = await userFor(t).launch();
  await page.click('[data-sample=starter]');
  await page.open('monsters');
  await page.click(await page.cell('wolf', 'level'));
  await page.type(Key.F4);
  const drops = () => page.texts(`${FORM} .rgCell[data-column="0"]`);
  await page.find(`${FORM} .rgCell[data-column="0"]`);
  const before = await drops();
  await page.click(`${FORM} [data-spare="0"]`);
  await page.type('spid', ENTER);
  await becomes(drops, [...before, 'spider_silk']);
  await closePanel(page);

  await columnMenu(page, 'level', 'Add unlock time…');
  await page.shows(labelled('XP curve'), 'xp');
  await page.button('Add column');
  await page.cellShows('rat', 'arrives_after', '0s');
  // Each level's XP at 30 + 4.2 × level a minute.
  await page.cellShows('dragon', 'arrives_after', '15h 47m');
});

test('an empty column takes the type of the first word typed into it, and one with numbers keeps its own', async (t) => {
  const { page } = await projectWithTable(t);
  await addColumn(page, 'habitat');
  await closePanel(page);
  await page.typeInCell('rat', 'habitat', 'sewer', ENTER);
  await page.cellShows('rat', 'habitat', 'sewer');
  await page.typeInCell('rat', 'hp', 'plenty', ENTER);
  await becomes(() => page.texts('.rgCell.failed'), ['plenty']);
});
