// Times a table of 100,000 × 20 in the real window: opening it, scrolling it, and the backend's memory.
// An argument multiplies the rows.

import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { binary, User } from './support/launch.js';
import { report, summary } from './support/timing.js';

const SIZE = Number(process.argv[2] ?? 1);
const ROWS = 100_000 * SIZE;
const COLUMNS = 20;
const LAUNCHES = Math.ceil(5 / SIZE);
const FRAMES = 300;

/** The command line that was built with the window imports it, so that the window only ever opens it. */
function bigProject({ home, program }) {
  const cell = (row, column) => {
    if (row === 0) return column === 0 ? 'id' : `c${column}`;
    if (column === 0) return `item_${row}`;
    return column < 3
      ? `word${(row * column) % 97}`
      : ((row * column * 7919) % 10_000) / (column % 2 ? 1 : 10);
  };
  const line = (_, row) => Array.from({ length: COLUMNS }, (_, column) => cell(row, column)).join(',');
  const [csv, file] = [join(home, 'big.csv'), join(home, 'big.prumo')];
  writeFileSync(csv, Array.from({ length: ROWS + 1 }, line).join('\n'));
  const prumo = (...args) => execFileSync(join(dirname(program), 'prumo'), args, { stdio: 'pipe' });
  prumo('new', file);
  prumo('import', file, csv);
  return file;
}

/** In the page. Opens the table as soon as the sidebar has it, and gives the times of the click and of the paint. */
async function openTable(done) {
  const frame = () => new Promise(requestAnimationFrame);
  const entry = () => document.querySelector('nav [aria-label=big]');
  while (!entry()) await frame();
  const clicked = Date.now();
  entry().click();
  while (document.querySelector('.rgCell[data-column="0"]')?.textContent !== 'item_1') await frame();
  await frame();
  done([clicked, Date.now()]);
}

/** In the page. Scrolls by `pixels` at each frame, and gives the frames' times and how many showed an empty row. */
async function scroll(pixels, frames, done) {
  const scroller = document.querySelector('revogr-viewport-scroll.rgCol .vertical-inner');
  const [times, start] = [[], scroller.scrollTop];
  let [last, blank] = [await new Promise(requestAnimationFrame), 0];
  for (let frame = 1; frame <= frames; frame += 1) {
    if (pixels) scroller.scrollTop = start + frame * pixels;
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
    const row = Math.floor((scroller.scrollTop + scroller.clientHeight) / 28) - 1;
    if (!document.querySelector(`.rgCell[data-row="${row}"][data-column="0"]`)?.textContent) blank += 1;
  }
  done({ times, blank });
}

/** The window's own process: the backend and GTK, but not the page. Its peak counts the shared libraries too. */
function peakMemory({ program, home }) {
  for (const id of readdirSync('/proc').filter((name) => /^\d+$/.test(name))) {
    try {
      const [command, file] = readFileSync(`/proc/${id}/cmdline`, 'utf8').split('\0');
      if (command !== program || !file.startsWith(home)) continue;
      const status = readFileSync(`/proc/${id}/status`, 'utf8');
      const megabytes = (field) => Math.round(new RegExp(`${field}:\\s+(\\d+)`).exec(status)[1] / 1024);
      return { 'peak (MB)': megabytes('VmHWM'), 'own, now (MB)': megabytes('RssAnon') };
    } catch {
      // It ended meanwhile.
    }
  }
  throw new Error(`${program} is not running`);
}

const user = new User({ program: binary('release') });
const results = {};
try {
  const file = bigProject(user);
  const empty = join(user.home, 'empty.prumo');
  execFileSync(join(dirname(user.program), 'prumo'), ['new', empty], { stdio: 'pipe' });
  await (await user.launch(empty)).find('nav');
  const emptyMemory = peakMemory(user);

  let page;
  const [launches, clicks] = [[], []];
  for (let run = 0; run < LAUNCHES; run += 1) {
    page = await user.launch(file);
    await page.driver.manage().setTimeouts({ script: 300_000 });
    const [clicked, painted] = await page.driver.executeAsyncScript(openTable);
    launches.push(painted - page.launchedAt);
    clicks.push(painted - clicked);
  }
  results["launch to painted rows, with the driver's steps"] = summary(launches, 2000 * SIZE);
  results['of that, click to painted rows'] = summary(clicks);

  for (const [name, pixels] of [
    ['baseline: idle frame', 0],
    ['frame, scrolling 1 row a frame', 28],
    ['frame, scrolling 5 rows a frame', 140],
  ]) {
    const { times, blank } = await page.driver.executeAsyncScript(scroll, pixels, FRAMES);
    results[name] = { ...summary(times), [`of ${FRAMES}, last row blank`]: blank };
  }
  results['memory, with this table'] = { ...peakMemory(user), 'goal (MB)': 200 * SIZE };
  results['baseline: memory, empty project'] = emptyMemory;
} finally {
  await user.leave();
}

console.log(`${ROWS} rows`);
report(user.program, results);
