// Finding the broken build and the dominant pick, and tuning them away.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandLine, userFor } from './support/launch.js';
import { DIALOG, labelled, STRIP } from './support/page.js';
import { find, name, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const BEST = `${labelled('Best builds')} tr:nth-child(2)`;
const TIERS = labelled('Tier list');
const PROPOSAL = labelled('Proposal');
/** A debug build takes its time over thousands of simulated builds, and the solver searches several times. */
const SEARCHING_MS = 400_000;

const ITEMS = 'id,attack,price\naxe,9,50\nclub,4,10\nhelm,2,20\ncrown,6,70\nring,5,30\n';

const showsInTime = (page, selector, expected) =>
  becomes(async () => (await page.texts(selector))[0], expected, SEARCHING_MS);

test('the exploit of the sample is found, watched and tuned away, and the target then holds', async (t) => {
  const user = userFor(t);
  commandLine(user.home)('new', 'game.prumo', '--from', 'hero-roster');
  const page = await user.launch(join(user.home, 'game.prumo'));
  await page.shows('main', /can you find it/);
  await page.open('boss_rush');
  await page.button('Stop', labelled('Simulation'));
  await page.shows(labelled('Simulation'), /Stopped/);
  await page.button('Run', labelled('Simulation'));
  await showsInTime(page, BEST, /^Dancer with .*Wasp Sting.* 1[45]\.\d s/);
  await page.shows(labelled('Coverage'), /of 1,096,680 builds were tried/);
  await page.shows(labelled('Must-haves'), /Wasp Sting/);
  await page.scrollTo(labelled('Never worth taking'));

  await page.scrollTo(BEST);
  await page.click(`${BEST} button`);
  await page.shows(labelled('Whose fight'), /Dancer with .*Wasp Sting/);
  await page.shows(labelled('Ending'), /1[3-6](\.\d+)? s/);
  await page.button('Back', labelled('Whose fight'));
  await page.find(BEST);

  await page.open('duels');
  await showsInTime(page, TIERS, /Pyromancer B/);

  await page.open('boss_rush');
  await page.click(labelled('Make a target of Time to kill of the best build'));
  await page.fill('At least', '20');
  await page.lacks(DIALOG);
  await page.open('Overview');
  await showsInTime(
    page,
    'main',
    /of the best build: 1[45]\.\d s.*The best build is Dancer with .*Wasp Sting/,
  );
  await showsInTime(page, STRIP, /^4 targets hold 1 missed/);
  await page.button('Solve', STRIP);
  await showsInTime(page, `${PROPOSAL} h2`, /^Solved/);
  await page.shows('[data-value]', /^items\.wasp_sting\.on_hit 60 [23]\d /);
  await page.button('Accept', PROPOSAL);
  await page.open('boss_rush');
  await showsInTime(page, BEST, /[a-z] 2\d(\.\d)? s/);
  await showsInTime(page, STRIP, /^5 targets hold/);
});

test('a search is set up without a formula, follows a rename, and gives a target', async (t) => {
  const { page } = await projectWithTable(t, ITEMS);
  await find(page, 'New search for the best builds');
  await name(page, 'rush');
  await page.shows('main', /Choose what the builds are ranked by/);
  await page.pick('Ranked by', 'Total attack');
  await page.shows(BEST, 'axe, crown, ring 20');
  await page.fill('How many', '2');
  await page.pick('Cost', 'Total price');
  await page.fill('Budget', '25');
  await page.shows(
    'main',
    /No build is within the budget of 25\. The cheapest that is otherwise legal costs 30/,
  );
  await page.fill('Budget', '80');
  await page.shows(BEST, 'axe, ring 14 80');
  await page.shows(labelled('Coverage'), 'All 10 builds were tried (7 legal).');
  await page.fill('Pick', 'kit');
  await page.pick('Takes', 'A split of points');
  await page.shows(BEST, 'axe, ring 14 80');
  await page.shows(labelled('Coverage'), 'All 15 builds were tried (10 legal).');
  await page.shows(`button${labelled('Ranked by')}`, 'Total attack');

  await page.click(labelled('Make a target of Value of the best build'));
  await page.fill('At most', '12');
  await page.shows(STRIP, /1 missed/);
  await page.fill('Budget', '40');
  await page.shows(STRIP, /^1 target holds/);
});

test('matchups are set up without a formula, and give a target for every row', async (t) => {
  const { page } = await projectWithTable(t, ITEMS);
  await find(page, 'New matchups');
  await name(page, 'ladder');
  await page.pick('Decided by', 'The ratio of their attack');
  // The mean of 9/13, 9/11, 9/15 and 9/14.
  await page.shows(`${TIERS} tr:nth-child(2)`, 'axe S 68.8% 100%');
  assert.match((await page.texts(`${TIERS} tr:nth-child(3)`))[0], /^crown A 57.4% 0% axe axe/);
  await page.scrollTo('button', 'Target: each wins 47 to 53%');
  await page.button('Target: each wins 47 to 53%');
  await page.shows('[data-target="Win rate in ladder"][data-status=missed]', /1 of 5 rows/);
});
