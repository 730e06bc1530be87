import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { resizeWindow } from './support/desktop.js';
import { chord } from './support/grid.js';
import { DIALOG, EXPLAIN, labelled } from './support/page.js';
import { find, offerFile, projectWithTable } from './support/projects.js';

const LOG = `${labelled('Log')} [role=option]`;
const reading = (name) => `[data-reading=${name}] output`;
const tab = (page, label) => page.click('[role=tab]', label);

/** Starts the table that a setting of the fight names, with one row. */
async function addRow(page, table, key, cells) {
  await page.open('duel');
  await tab(page, 'Rules');
  await page.button(`New table of ${table}`);
  await page.find('h2', 'No rows yet');
  await page.button('Row', 'main header');
  await page.click('.rgCell[data-row="0"][data-column="0"]');
  await page.type(key, Key.ENTER);
  for (const [heading, text] of Object.entries(cells)) await page.typeInCell(key, heading, text, Key.ENTER);
}

test('a unit gets a shield and a trigger on its death, and the replay shows both', async (t) => {
  const window = await projectWithTable(t, 'id,hp,damage,def\nwolf,30,7,2\n');
  const { page } = window;
  await offerFile(window, 'squad.csv', 'Name,Max Health,ATK,Armor\nknight,50,12,4\n');
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);
  await find(page, 'New fight…');
  await page.shows(`${DIALOG} ${labelled('HP of Allies')}`, 'Max Health');
  await page.replace(`${DIALOG} ${labelled('Name')}`, 'duel', Key.ENTER);
  await page.shows(reading('time_to_kill'), '3 s');

  // These tables are wide, and the grid draws only the columns in sight.
  await resizeWindow(1900, 1000);
  await addRow(page, 'variables', 'ward', { applies_to: 'enemies', start: '15', absorbs: ' ' });
  await addRow(page, 'triggers', 'burst', {
    event: 'death',
    applies_to: 'enemies',
    target: 'other',
    then: '# Half of it',
  });
  // A line is added in one edit of the cell, and outlasts the next.
  const amend = async () => {
    await page.click(await page.cell('burst', 'then'));
    await page.type(Key.F2);
    await page.find('.popup .cm-focused');
  };
  await amend();
  await chord(page, Key.SHIFT, Key.ENTER);
  await page.type('damage = unit.max_hp', Key.ENTER);
  await page.cellShows('burst', 'then', '# Half of it damage = unit.max_hp');
  await amend();
  await page.type(' / 2', Key.ENTER);
  await page.cellShows('burst', 'then', '# Half of it damage = unit.max_hp / 2');
  await addRow(page, 'records', 'worst_blow', { event: 'damaged', value: 'event.damage', summary: 'max' });

  // Blows of 10 take 5 turns for 15 of ward and 30 HP. The burst of 15 is more than any bite of 3.
  await page.open('duel');
  await tab(page, 'Results');
  await page.shows(reading('time_to_kill'), '5 s');
  await page.shows(reading('worst_blow'), '15');

  await tab(page, 'Replay');
  await page.shows('[data-fighter=wolf] [data-variable=ward]', 'ward 15');
  await page.click(`${LOG} .text`, 'knight hits wolf for 10, 10 of it absorbed (wolf’s ward −10).');
  await page.shows('[data-fighter=wolf] [data-variable=ward]', 'ward 5');
  await page.shows('[data-fighter=wolf] .hp-left', '30 / 30');
  await page.type(Key.END);
  await page.find(`${LOG} .text`, 'knight takes 15 from burst.');
  await page.click(`${LOG} .text`, 'wolf’s burst triggers on knight.');
  await page.shows(EXPLAIN, /triggers\.burst\.then.*unit\.max_hp.*30/s);

  // The results follow a rename of the variable and of the record.
  await page.open('variables');
  await page.typeInCell('ward', 'id', 'aegis', Key.ENTER);
  await page.open('triggers');
  await page.typeInCell('burst', 'then', 'damage = unit.max_hp + unit.aegis', Key.ENTER);
  await page.open('records');
  await page.typeInCell('worst_blow', 'id', 'spike', Key.ENTER);
  await page.open('duel');
  await tab(page, 'Results');
  await page.shows(reading('spike'), '30');
});
