import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { EXPLAIN, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { name, projectWithTable } from './support/projects.js';
import { becomes, eventually } from './support/wait.js';

const BEASTS = 'id,kind,level,hp\nrat,small,1,10\nbat,small,2,14\nwolf,large,3,40\nbear,large,5,90\n';
const DOTS = 'figure circle:not([fill="#FFFFFF"])';
const BARS = 'figure rect';
const SELECTED = labelled('Selected row');
const FINDINGS = labelled('Findings');

async function newChart(t, csv) {
  const window = await projectWithTable(t, csv);
  await window.page.button('Chart', 'main header');
  await name(window.page, 'Balance');
  await window.page.find('figure svg');
  return window;
}

const counts = (page, marks, count) =>
  becomes(() => page.run((marks) => document.querySelectorAll(marks).length, marks), count);
const legend = (page, names) => becomes(() => page.texts(`${labelled('Legend')} li`), names);

/** Points at a mark, counted from the left, until the read-out is as expected. */
function pointAt(page, marks, index, expected) {
  return eventually(async () => {
    const [x, y] = await page.run(
      (marks, index) =>
        [...document.querySelectorAll(marks)]
          .map((mark) => mark.getBoundingClientRect())
          .map(({ x, y, width, height }) => [x + width / 2, y + height / 2].map(Math.round))
          .sort(([a], [b]) => a - b)[index],
      marks,
      index,
    );
    await page.driver.actions().move({ x, y, duration: 0 }).perform();
    assert.deepEqual(await page.texts('[role=tooltip]'), [expected]);
  });
}

const press = (page) => page.driver.actions().press().release().perform();

test('one click charts a table, and a dot leads back to its cell', async (t) => {
  const { page } = await newChart(t, BEASTS);
  await legend(page, ['small', 'large']);
  await pointAt(page, DOTS, 2, 'wolf large level 3 hp 40');
  await press(page);
  await page.shows(EXPLAIN, /beasts\.wolf\.hp 40/);
  await page.button('Open in beasts', SELECTED);
  await page.shows('.rgCell.current', '40');

  await page.typeInCell('wolf', 'hp', '55', Key.ENTER);
  await page.cellShows('wolf', 'hp', '55');
  await page.open('Balance');
  await pointAt(page, DOTS, 2, 'wolf large level 3 hp 55');
});

test('a formula is plotted, filtered, explained and saved as a picture', async (t) => {
  const { page, user } = await newChart(t, BEASTS);
  await page.pick('Up', 'A formula…');
  await page.fill('Up formula', 'hp / levle');
  await page.shows('.problem', /levle/);
  await page.fill('Up formula', 'hp / (level - 1)');
  await page.shows('.notes', /1 row left out: .* fails in rat/);
  await page.pick('Rows', 'kind is large');
  await counts(page, DOTS, 2);
  await pointAt(page, DOTS, 1, 'bear large level 5 hp / (level - 1) 22.5');
  await press(page);
  await page.shows(EXPLAIN, /22\.5.*90/);

  await page.click(labelled('Log scale up'));
  await page.find(`${labelled('Log scale up')}[aria-checked=true]`);
  const path = join(user.home, 'chart.svg');
  await page.pick('Save the chart', 'Save as SVG…');
  await answerFileDialog('Save the chart', path);
  await page.shows(labelled('Messages'), /Saved chart\.svg/);
  assert.match(readFileSync(path, 'utf8'), /Balance.*large.*hp \/ \(level - 1\)/s);
});

test('bars show means, a histogram counts, and lines take several columns', async (t) => {
  const { page } = await newChart(t, BEASTS);
  await page.pick('Kind', 'Bars');
  await counts(page, BARS, 4);
  await page.pick('A bar for each', 'kind');
  await pointAt(page, BARS, 1, 'large: mean of 2 rows large hp 65');
  await press(page);
  await page.pick('Row of the bar', 'bear');
  await page.shows(EXPLAIN, /beasts\.bear\.hp 90/);

  await page.pick('Kind', 'Histogram');
  await page.fill('Bars', '2');
  await page.pick('Colour by', 'Nothing');
  await pointAt(page, BARS, 0, '3 rows From 10 To under 50');

  await page.pick('Kind', 'Line');
  await page.pick('Add to or remove from Up', 'level');
  await legend(page, ['hp', 'level']);
});

test('a cost curve prices each stat, and finds the odd prices and the bad buys', async (t) => {
  // Each price is 10 × attack + 5 × defense + 20, but for two twins, 50 over and 50 under, whose misses cancel.
  const rows = [
    'stick,1,,30',
    'axe,12,0,140',
    'mail,0,10,70',
    'pike,20,2,230',
    'dear,6,4,150',
    'deal,6,4,50',
  ];
  const { page } = await newChart(t, ['id,attack,defense,price', ...rows].join('\n'));
  await page.pick('Kind', 'Cost curve');
  await becomes(() => page.texts(`${FINDINGS} li`), ['1 attack 10', '1 defense 5', 'Base price 20']);
  // The squared misses come to 5,000, of a spread of 28,483.
  await page.shows(`${FINDINGS} .verdict`, /A rough fit\. .* 82\.4% .* 28\.9 off/);
  await page.shows('.notes', 'A blank defense counts as 0, in 1 row.');

  await page.button('Far from the curve (2)');
  await becomes(
    async () => (await page.texts(`${FINDINGS} .item`)).sort(),
    ['deal 50, worth 100 50% under', 'dear 150, worth 100 50% over'],
  );
  await page.button('Bad buys (1)');
  await page.shows(`${FINDINGS} .item`, 'dear costs 150, but deal is as good or better for 50');
  await page.click(`${FINDINGS} .item`);
  await page.shows(EXPLAIN, /beasts\.dear\.price 150/);

  await page.pick('Rows', 'A formula…');
  await page.fill('Rows formula', 'attack == 6');
  await page.shows('.problem', /at least 3 rows/);
  await page.shows(`${FINDINGS} .item`, /^dear/);
});
