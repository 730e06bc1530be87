// Army battles, and charts that simulate each row.

import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { userFor } from './support/launch.js';
import { DIALOG, labelled } from './support/page.js';
import { emptyProject, find } from './support/projects.js';
import { becomes } from './support/wait.js';

const reading = (name) => `[data-reading=${name}] output`;
const legend = (page, chart, names) =>
  becomes(() => page.texts(`${labelled(chart)} ${labelled('Legend')} li`), names);

/** The name beside the top bar of a ranking. */
const topBar = (page) =>
  page.run(() =>
    [...document.querySelectorAll('figure[aria-busy=false] text')]
      .map((text) => text.textContent.trim())
      .find((text) => /^\d+ inf/.test(text)),
  );

test('a new army battle runs at once, follows its tables, and names a negative count', async (t) => {
  const { page } = await emptyProject(t);
  await find(page, 'New army battle…');
  await page.button('Create', DIALOG);
  await page.shows(labelled('Verdict'), /^The attackers win\. No chance/);
  await page.shows(reading('defenders_left'), '0');
  await page.find(`${labelled('Losses per round')} figure svg`);
  await page.button('By side');
  await legend(page, 'Survivors', ['Attackers', 'Defenders']);

  await page.open('defenders');
  await page.typeInCell('vanguard', 'count', '5000', Key.ENTER);
  await page.open('battle');
  await page.shows(labelled('Verdict'), /^The defenders win/);
  await page.shows(`table${labelled('Attackers')} [data-key=vanguard]`, /^vanguard 600 0 600 /);

  await page.open('defenders');
  await page.typeInCell('vanguard', 'count', '-1', Key.ENTER);
  await page.open('battle');
  await page.shows('[role=tabpanel]', /defenders\.vanguard\.count: Expected a number of 0 or more/);
});

test('the sample ranks troop mixes by simulating them, and again for another defender', async (t) => {
  const page = await userFor(t).launch();
  await page.click('[data-sample=army-battle]');
  await find(page, 'field_battle');
  await page.shows(reading('attackers_left'), '2,076');
  await find(page, 'Best troop mix');
  await becomes(() => topBar(page), '60 inf, 10 cav, 30 arch');

  await find(page, 'defenders');
  await page.typeInCell('archers', 'count', '0', Key.ENTER);
  await find(page, 'Best troop mix');
  await becomes(() => topBar(page), '20 inf, 20 cav, 60 arch');
});
