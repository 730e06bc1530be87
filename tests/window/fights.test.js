import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key, Origin } from 'selenium-webdriver';
import { DIALOG, EXPLAIN, labelled } from './support/page.js';
import { find, name, offerFile, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const BEASTS = 'id,hp,damage,def\nwolf,30,7,2\nrat,5,5,0\n';
const SQUAD = 'Name,Max Health,ATK,Armor\nknight,50,12,4\n';

const HIT = '[data-field=hit] .cm-content';
const STATUS = labelled('Simulation');
const reading = (name) => `[data-reading=${name}] output`;
const tab = (page, label) => page.click('[role=tab]', label);

/** The knight does 12 − 2 = 10 a turn to the wolf's 30 HP, and the wolf 7 − 4 = 3 to the knight's 50. */
async function firstFight(t, command = 'New fight…') {
  const window = await projectWithTable(t, BEASTS);
  const { page } = window;
  await offerFile(window, 'squad.csv', SQUAD);
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);
  await find(page, command);
  await page.shows(`${DIALOG} ${labelled('HP of Allies')}`, 'Max Health');
  await page.shows(`${DIALOG} ${labelled('Attack of Enemies')}`, 'damage');
  await page.replace(`${DIALOG} ${labelled('Name')}`, 'duel', Key.ENTER);
  await page.shows(reading('win_rate'), '100%');
  return page;
}

async function setHit(page, ...keys) {
  await page.replace(HIT, ...keys);
  await page.control(Key.ENTER);
}

test('a first fight is made from two imported tables, lined up, and given a target', async (t) => {
  const page = await firstFight(t);
  await page.shows(reading('time_to_kill'), '3 s');
  await page.shows('[data-key=knight] td', '30');
  await page.find(`section${labelled('Time to kill')} figure svg`);

  await tab(page, 'Line-up');
  await page.click(labelled('One wolf more'));
  await page.button('Next wave');
  await page.find(`${labelled('Find a row')}:focus`);
  await page.type('rat', Key.ENTER);
  await page.shows(`${labelled('Wave 2')} .entry`, 'rat 1');

  // Three turns for each wolf, and one for the rat.
  await tab(page, 'Results');
  await page.shows(labelled('Outcome'), /of knight against 2 × wolf and rat, in 2 waves\./);
  await page.shows(reading('time_to_kill'), '7 s');
  await page.click(labelled('Make a target of Time to kill'));
  await page.replace(`${DIALOG} ${labelled('At most')}`, '8', Key.ENTER);
  await page.lacks(DIALOG);
  await page.open('Targets');
  await page.shows('[data-target="duel: Time to kill"]', 'duel: Time to kill 7 s at most 8 s');

  await page.open('duel');
  await page.click(`main header ${labelled('More')}`);
  await page.click('[role=menuitem]', 'Duplicate');
  await name(page, 'rematch');
  await page.shows(reading('time_to_kill'), '7 s');
  await page.open('rematch');
  await page.type(Key.DELETE);
  await page.lacks(`nav ${labelled('rematch')}`);
});

test('a rule is edited, the fights run again, and one is replayed and explained', async (t) => {
  const page = await firstFight(t);
  await tab(page, 'Rules');
  await page.pick('When equal', 'As listed, allies first');
  await page.button('Example');
  await page.shows(`${labelled('Example')} code`, /^damage = max/);
  await page.replace(HIT, '2 * attacker.atta');
  await page.shows('.cm-tooltip-autocomplete [aria-selected] .cm-completionLabel', 'attack');
  await page.type(Key.TAB, ' - 4');
  await page.control(Key.ENTER);
  // The knight does 20 twice, and takes 10 between.
  await page.shows(reading('seconds'), '2 s');
  await page.shows(reading('hp_left'), '80%');

  await tab(page, 'Replay');
  await page.shows(labelled('Ending'), 'The allies win in 2 turns.');
  await page.shows('[data-fighter=wolf] .hp-left', '30 / 30');
  await page.click(labelled('Play'));
  await page.shows('[data-fighter=wolf] .hp-left', '0 / 30');
  await page.click(`${labelled('Log')} .text`, 'wolf hits knight for 10.');
  await page.shows(`${EXPLAIN} output`, '10');
  await page.shows('[data-fighter=wolf] .hp-left', '10 / 30');
  await page.shows('[data-fighter=knight] .hp-left', '40 / 50');
  await page.fill('Fight number', '77');
  await page.lacks(`${labelled('Example')} [aria-pressed=true]`);
  await page.shows('[data-fighter=wolf] .hp-left', '30 / 30');
});

test('a long run keeps the last result and can be stopped, and an error leads to its rule', async (t) => {
  const page = await firstFight(t);
  await page.fill('Fights', '900000000');
  await page.find(`${STATUS} progress`);
  await page.shows(`[aria-busy=true] ${reading('time_to_kill')}`, '3 s');
  await page.button('Stop', STATUS);
  await page.shows(STATUS, /^Stopped/);
  await page.fill('Fights', '0');
  await page.shows('[data-field=runs] [role=alert]', /whole number from 1/);
  await page.fill('Fights', '50');
  await page.shows(`[aria-busy=false] ${labelled('Outcome')} p`, /^From 50 fights/);

  await tab(page, 'Rules');
  await setHit(page, '10 / (2 - time) ');
  await tab(page, 'Results');
  await page.shows('main [role=alert]', /In fight 1 of duel, with seed 1/);
  await page.button('Go to duel.hit');
  await page.find(`${HIT}:focus`);
});

test('an arena’s units are placed by dragging and by the keys', async (t) => {
  const page = await firstFight(t, 'New arena fight…');
  await tab(page, 'Line-up');
  const knight = await page.find(labelled('knight, allies, row 3, column 1'));
  const { width, height } = await knight.getRect();
  const drag = page.driver.actions().move({ origin: knight, duration: 0 }).press();
  const by = { x: Math.round(3 * width), y: -Math.round(height) };
  await drag
    .move({ origin: Origin.POINTER, ...by, duration: 0 })
    .release()
    .perform();
  await page.shows('[data-field=ally_cells] input', '2:4');
  await page.type(Key.ARROW_DOWN);
  await page.shows('[data-field=ally_cells] input', '3:4');

  await tab(page, 'Replay');
  const column = () =>
    page.run(() => document.querySelector('[data-fighter=knight]')?.style.getPropertyValue('--column'));
  await becomes(column, '3');
  await page.button('16×');
  await page.click(labelled('Play'));
  await page.find('[data-fighter=wolf].fallen');
  assert.ok(Number(await column()) > 3);
});

test('a first fight throws the dice of an imported table', async (t) => {
  const { page } = await projectWithTable(t, 'id,HP,atk\nghoul,2d6+1,1d4\nimp,1d5,2d6+6\n');
  await find(page, 'New fight…');
  await page.shows(`${DIALOG} ${labelled('Attack of Allies')}`, 'atk');
  await page.button('Create', DIALOG);
  await page.find(reading('win_rate'));
  // The imp always kills. The ghoul goes first half the time, and then throws the imp's 3 HP half the time.
  const [wins] = await page.texts(reading('win_rate'));
  assert.ok(Math.abs(parseFloat(wins) - 25) < 4.2, wins);
});
