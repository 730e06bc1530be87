// An economy from a table with unfamiliar column names, a gacha's odds, and a curve from arrival times.

import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, labelled, STRIP } from './support/page.js';
import { create, emptyProject, find, projectWithTable, userWithFile } from './support/projects.js';
import { becomes } from './support/wait.js';

const reading = (name) => `[data-reading=${name}] output`;

test('a price changes, and the milestone moves', async (t) => {
  const { page } = await projectWithTable(t, 'id,Entrada,Subida,Lucro\nbanca,10,2,1\n');
  await find(page, 'New economy…');
  await page.button('Day', DIALOG);
  await create(page, 'game', {
    'Cost of beasts': 'Entrada',
    'Cost growth of beasts': 'Subida',
    'Production of beasts': 'Lucro',
    'The goal is to earn': 120,
  });
  // The first at once, then 20 at 1 a day, 40 at 2, and the other 60 at 3.
  await page.shows(reading('days'), '60 days');
  await page.shows(STRIP, /No problems$/);

  await page.open('beasts');
  await page.typeInCell('banca', 'Entrada', '5', Key.ENTER);
  await page.open('game');
  // The first leaves 5 over. Then 5 at 1 a day, 20 at 2, 40 at 3, and the other 55 at 4.
  await page.shows(reading('days'), '42.1 days');
  await page.click('[role=tab]', 'Diagram');
  await page.find('main figure svg');
});

test('a gacha with a guarantee is shown in pulls and in money', async (t) => {
  const { page } = await emptyProject(t);
  await find(page, 'Open the odds of drops and upgrades');
  await page.button('A gacha');
  await page.shows(reading('p95'), '158');
  await page.fill('Copies', '7');
  await page.fill('Price of a try, in money', '2');
  await page.shows(reading('money_p50'), '1,308');
});

test('typed and nudged arrival times become the curve', async (t) => {
  const { user, file, prumo } = userWithFile(t);
  prumo('new', file);
  prumo('add', file, 'curve', 'xp', 'xp_per_minute=50', 'minutes_per_day=60', 'growth=1.05');
  const page = await user.launch(file);
  await page.open('xp');
  await page.button('From arrival times');
  const day = (level) => `${DIALOG} [data-level="${level}"] input${labelled('Day')}`;
  for (const [level, days] of [
    [100, 180],
    [50, 30],
    [25, 7],
    [10, 1],
  ]) {
    await page.replace(day(level), String(days), Key.ENTER);
  }
  await page.shows(`${DIALOG} .result`, /meets every time/);
  await page.click(labelled('Time to level 100'));
  await page.type(Key.ARROW_UP);
  await page.shows(day(100), /^1[89]\d$/);
  await page.replace(day(100), '200', Key.ENTER);
  await page.shows(`${DIALOG} .result`, /meets every time/);
  await page.button('Use this curve', DIALOG);
  await page.lacks(DIALOG);
  // An hour a day at 50 XP a minute is 3,000 XP.
  const days = '[round(xp.total(n)/3000) for n in [10,25,50,100]]';
  await becomes(() => JSON.parse(prumo('eval', file, days, '--json')).value, [1, 7, 30, 200]);
});
