// A new curve is 100 × 1.15^(level − 1), rounded, for levels 1 to 100.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { focusMainWindow, holdNatively, pressNatively } from './support/desktop.js';
import { DIALOG, EXPLAIN, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { add, emptyProject, offerFile } from './support/projects.js';
import { becomes, eventually } from './support/wait.js';

async function newCurve(t) {
  const window = await emptyProject(t);
  await add(window.page, 'curve', 'xp');
  await window.page.find('figure svg');
  return window;
}

const tab = (page, name) => page.click('[role=tab]', name);

test('a pinned baseline shows what a change did to each level', async (t) => {
  const { page } = await newCurve(t);
  await page.button('Pin');
  await becomes(async () => (await page.texts(`${labelled('Legend')} li`)).length, 2);
  await page.fill('Base', '200');
  await tab(page, 'Levels');
  await page.cellShows('2', 'Value', '230');
  await page.cellShows('2', 'Baseline', '115');
  await page.cellShows('2', 'Difference', '+115');
});

test('a level is overridden, found as a spike, and reset', async (t) => {
  const { page } = await newCurve(t);
  await tab(page, 'Levels');
  await page.typeInCell('3', 'Value', '900', Key.ENTER);
  await page.shows('.rgCell.overridden', /900$/);
  await page.cellShows('4', 'Total', '1,115');

  await tab(page, 'Metrics');
  await page.button('3', '[data-metric=spikes]');
  await page.shows(`${EXPLAIN} output`, '900');
  await page.typeInCell('3', 'Value', Key.DELETE);
  await page.cellShows('3', 'Value', '132');
});

test('a preset is fitted to pasted points', async (t) => {
  const { page } = await newCurve(t);
  await tab(page, 'Fit');
  await page.button('Pasted points…');
  await page.replace(labelled('Points'), [1, 2, 3, 4, 5, 6].map((level) => 50 * level ** 2).join(Key.ENTER));
  await page.button('Use these points');
  await page.shows(`${labelled('Fits')} li`, /^Power .* 0\.0% off/);
  await page.button('Apply', labelled('Fits'));
  await page.shows('button[aria-label=Preset]', 'Power');
  await tab(page, 'Levels');
  await page.cellShows('3', 'Value', '450');
});

/** Puts text into the open dialog at once, as a paste does: a typed tab would move the focus. */
async function pasteText(page, text) {
  const insert = (box, text) => {
    box.select();
    document.execCommand('insertText', false, text);
  };
  await page.click(labelled('Points'));
  await page.run(insert, await page.find(labelled('Points')), text);
}

const READ_AS = `${labelled('The values are')} [aria-pressed=true]`;

test('a fit brings the decimals of its points, and says what else it changes', async (t) => {
  const { page } = await newCurve(t);
  await page.fill('Lowest value', '1');
  await tab(page, 'Fit');
  await page.button('Pasted points…');
  await pasteText(page, '0.05\n0.10\n0.15');
  await page.button('Use these points');
  await page.shows('[role=tabpanel] [role=status]', /levels to 1–3.*decimals to 2.*lowest value/);
  await page.button('Apply', labelled('Fits'));
  await tab(page, 'Levels');
  await page.cellShows('3', 'Value', '0.15');
});

test('pasted running totals are shown as such, and can be taken otherwise', async (t) => {
  const { page } = await newCurve(t);
  await page.button('Paste');
  await pasteText(page, '1\t0\n2\t300\n3\t900\n4\t2,700\n5\t6,500');
  await page.shows(READ_AS, 'Running totals');
  await page.shows(`${labelled('As read')} tbody tr:nth-child(3)`, '3 1,800 900');
  await page.button('Per level', DIALOG);
  await page.shows(`${labelled('As read')} tbody tr:nth-child(3)`, '3 900 300');
  await page.button('Running totals', DIALOG);
  await page.button('Use these points');
  await page.lacks(DIALOG);
  await page.cellShows('2', 'Baseline', '600');
});

test('the three columns of a wiki become overrides beside those that are there', async (t) => {
  const { page } = await newCurve(t);
  await page.typeInCell('1', 'Value', '77', Key.ENTER);
  await page.shows('.rgCell.overridden', /77$/);
  await page.button('Paste overrides');
  await pasteText(page, 'Total\tLevel\tTo next\n300\t2\t600\n900\t3\t1,800\n2,700\t4\t3,800');
  await page.shows(`${DIALOG} [role=status]`, /keeps 1 override/);
  await page.button('Use these points');
  await page.cellShows('3', 'Value', '1,800');
  await page.cellShows('1', 'Value', /77$/);
});

test('a held arrow key moves a slider as one undo step', async (t) => {
  const { page } = await newCurve(t);
  const before = await page.history();
  await focusMainWindow();
  await page.run((slider) => slider.focus(), await page.find(labelled('Base slider')));
  await holdNatively('Right', () =>
    eventually(async () => assert.ok(Number((await page.texts('input[aria-label=Base]'))[0]) > 105)),
  );
  await becomes(async () => (await page.history()).slice(1), before);
  await page.control('z');
  await page.shows('input[aria-label=Base]', '100');
});

test('the chart reads out the level under the pointer, and saves as a picture', async (t) => {
  const { page, user } = await newCurve(t);
  await page.hover('figure');
  await eventually(async () => {
    const [, level, value] = (await page.texts('[role=tooltip]'))[0].match(/^Level (\d+) .* ([\d,]+)$/);
    assert.equal(Number(value.replaceAll(',', '')), Math.round(100 * 1.15 ** (level - 1)));
  });

  const path = join(user.home, 'chart.png');
  await page.pick('Save the chart', 'Save as PNG…');
  await answerFileDialog('Save the chart', path);
  await page.shows(labelled('Messages'), /Saved chart\.png/);
  assert.equal(readFileSync(path).toString('latin1', 1, 4), 'PNG');
});

test('time follows the rates of level ranges, at any level watched', async (t) => {
  const { page } = await newCurve(t);
  await page.pick('Preset', 'Linear');
  await page.fill('Step', '0');
  await page.fill('Base', '600');
  await page.pick('XP rate', 'By level range');
  await page.click(labelled('Add a range of levels'));
  await page.fill('To, range 1', '10');
  await page.fill('XP/min, range 1', '10');
  await page.click(labelled('Add a range of levels'));
  await page.fill('XP/min, range 2', '20');

  // Ten levels of an hour each, then four of half an hour.
  await page.click(labelled('Watch another level'));
  await page.replace(`${DIALOG} input`, '15', Key.ENTER);
  await page.shows('[data-level="15"] strong', '12 h');
});

test('an xpBalance document is read the legacy way on request, and exported', async (t) => {
  const window = await emptyProject(t);
  const { page, user } = window;
  const params = { base: 10, growth: 2, offset: 0 };
  const curve = {
    id: 'a',
    name: 'mount',
    mode: 'preset',
    preset: 'exponential',
    startLevel: 1,
    endLevel: 9,
    params,
  };
  await offerFile(window, 'mount.json', JSON.stringify(curve));
  await page.button('Advanced', DIALOG);
  await page.click(`${DIALOG} [role=switch]`);
  await page.button('Import', DIALOG);
  // 10 × 3², where the documented reading gives 10 × 2².
  await page.cellShows('3', 'Value', '90');

  const path = join(user.home, 'out.json');
  await page.button('Export', 'main header');
  await page.shows(labelled('Format'), 'CSV');
  await page.pick('Format', 'xpBalance');
  await page.button('Export…');
  await answerFileDialog('Export to a file', path);
  await page.shows(labelled('Messages'), /Exported out\.json/);
  assert.equal(JSON.parse(readFileSync(path, 'utf8')).endLevel, 9);
});

test('an overflow names its level', async (t) => {
  const { page } = await newCurve(t);
  // 100 × 1e10^31 is the first value beyond 1.8e308.
  await page.fill('Growth', '1e10');
  await page.shows('.canvas [role=alert]', /\b32\b/);
});

test('Ctrl+Z undoes typing in a field, and otherwise one step of the project', async (t) => {
  const { page } = await newCurve(t);
  await page.fill('Base', '200');
  await page.fill('Base', '300');
  await page.type(Key.END, '9');
  await page.shows('input[aria-label=Base]', '3009');

  await focusMainWindow();
  pressNatively('ctrl+z');
  await page.shows('input[aria-label=Base]', '300');
  pressNatively('ctrl+shift+z');
  await page.shows('input[aria-label=Base]', '3009');
  await page.type(Key.ESCAPE);
  await page.shows('input[aria-label=Base]', '300');

  pressNatively('ctrl+z');
  await page.shows('input[aria-label=Base]', '200');
  await page.open('Overview');
  await becomes(async () => (await page.texts(`${labelled('History')} .undone`)).length, 1);
});
