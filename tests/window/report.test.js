import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { browserFor, load } from './support/browser.js';
import { commandLine } from './support/launch.js';

const MARKUP = '<img src=x><script>document.title="run"</script></text></svg><b>';
const LONG_WORD = 'Unbroken'.repeat(12);
const SECTIONS = ['Targets', 'Milestones', 'Playtests', 'Charts', 'Changes since Build 1', 'Comments'];

/** The starter with few runs, and something in every section. Gives the report's address. */
function writeReport(folder) {
  const prumo = commandLine(folder);
  const FILE = 'game.prumo';
  writeFileSync(join(folder, 'tests.csv'), 'hours\n16\n18\n21\n');
  prumo('new', FILE, '--from', 'starter');
  prumo('set', FILE, 'journey.runs=2', 'boss_fight.runs=100', 'duel.runs=100', '`Level 50 in play`.max=40');
  prumo('import', FILE, 'tests.csv', '--played-on', '2026-05-01');
  prumo('set', FILE, '`Level 50 in play`.observed=[p.hours for p in tests]');
  prumo('snapshot', 'take', FILE, 'Build 1', '--note', MARKUP);
  prumo('set', FILE, `xp.label=${MARKUP}`, 'xp.rate_formula=45', '`Longest level`.max=10');
  prumo('comment', 'add', FILE, 'monsters.wolf', `${MARKUP} ${LONG_WORD}`, '--by', MARKUP);
  prumo('report', FILE, '-o', 'report.html');
  return pathToFileURL(join(folder, 'report.html')).href;
}

test('the report in a browser', async (t) => {
  const { driver, folder } = await browserFor(t);
  const address = writeReport(folder);
  const requests = await load(driver, address);
  const texts = (selector) =>
    driver.executeScript(
      (it) => [...document.querySelectorAll(it)].map((found) => found.textContent),
      selector,
    );

  await t.test('needs nothing but its own file', async () => {
    assert.deepEqual(requests, [address]);
    // What the page's own policy had to block would be told here.
    assert.deepEqual(await driver.manage().logs().get('browser'), []);
  });

  await t.test('begins with the summary', async () => {
    const [first, ...rest] = await texts('h2');
    assert.match(first, /^\d+ of \d+ targets hold\.$/);
    assert.deepEqual(rest, [...SECTIONS, 'Snapshots', 'Simulations']);
    assert.match((await texts('.summary'))[0], /Missed Longest level: /);
  });

  await t.test('shows markup as text', async () => {
    assert.deepEqual(await texts('img, script, b'), []);
    assert.deepEqual(await texts('blockquote .text'), [`${MARKUP} ${LONG_WORD}`, MARKUP]);
    assert.ok((await texts('figure h3')).includes(MARKUP));
  });

  await t.test('fits a phone, with charts drawn for it', async () => {
    const phone = { width: 360, height: 740, deviceScaleFactor: 2, mobile: true };
    await driver.sendDevToolsCommand('Emulation.setDeviceMetricsOverride', phone);
    const seen = await driver.executeScript(() => {
      document.querySelectorAll('details').forEach((it) => (it.open = true));
      const charts = [...document.querySelectorAll('svg')].filter((it) => it.checkVisibility());
      return {
        width: document.documentElement.scrollWidth,
        scrolling: [...document.querySelectorAll('div')].filter((it) => it.scrollWidth > it.clientWidth + 1)
          .length,
        summaryTop: document.querySelector('.summary').getBoundingClientRect().top,
        figures: document.querySelectorAll('figure').length,
        scales: charts.map((it) => it.getBoundingClientRect().width / it.viewBox.baseVal.width),
      };
    });
    await driver.sendDevToolsCommand('Emulation.clearDeviceMetricsOverride', {});
    assert.deepEqual([seen.width, seen.scrolling], [phone.width, 0]);
    assert.ok(seen.summaryTop < phone.height / 2, `the summary begins at ${seen.summaryTop}`);
    assert.equal(seen.scales.length, seen.figures);
    assert.ok(Math.min(...seen.scales) > 0.9, `charts are shrunk to ${seen.scales}`);
  });

  await t.test('prints every section, and ends no page on a heading', async () => {
    const a4 = { paperWidth: 8.27, paperHeight: 11.69 };
    const { data } = await driver.sendAndGetDevToolsCommand('Page.printToPDF', a4);
    const printed = execFileSync('pdftotext', ['-layout', '-', '-'], { input: Buffer.from(data, 'base64') });
    const pages = printed.toString().split('\f').slice(0, -1);
    const lines = pages.map((page) => page.trim().split(/\s*\n\s*/));
    const headings = (await texts('h2, h3, h4')).map((it) => it.trim());
    assert.ok(lines[0].includes(headings[0]), 'the summary is on the first page');
    assert.deepEqual(
      lines
        .flat()
        .filter((line) => SECTIONS.includes(line))
        .filter((line, at, all) => all.indexOf(line) === at),
      SECTIONS,
    );
    const endings = lines.map((page) => page.at(-1));
    assert.deepEqual(
      endings.filter((line) => line === '' || headings.includes(line)),
      [],
    );
    assert.match(endings.at(-1), /^Made with Prumo/);
  });
});
