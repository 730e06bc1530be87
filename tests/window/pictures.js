// Takes the manual's pictures into docs/images: all of them, or those that are named as arguments.
// Each follows the worked example of its page. It needs ImageMagick's `import`, as WebDriver's screenshots can hang.

import { execFileSync } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Key } from 'selenium-webdriver';
import { focusMainWindow } from './support/desktop.js';
import { commandLine, User } from './support/launch.js';
import { DIALOG, EXPLAIN, labelled, STRIP } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { create, find, offerFile } from './support/projects.js';
import { becomes } from './support/wait.js';

const DOCS = join(import.meta.dirname, '../../docs');
const SIMULATING_MS = 90_000;
const DRAWING_MS = 1200;

const tab = (page, label) => page.click('[role=tab]', label);
const reading = (name) => `[data-reading=${name}] output`;
const showsInTime = (page, selector, expected) =>
  becomes(async () => (await page.texts(selector))[0], expected, SIMULATING_MS);

/** Opens `game.prumo`, made from a sample and changed by these commands. */
function open(user, sample, ...commands) {
  const prumo = commandLine(user.home);
  prumo('new', 'game.prumo', ...(sample ? ['--from', sample] : []));
  for (const command of commands) prumo(...command.split(' '));
  return user.launch(join(user.home, 'game.prumo'));
}

/** Opens a sample on one of its pages, and perhaps on a tab. */
const visit = (sample, name, label, awaited) => async (user) => {
  const page = await open(user, sample);
  await find(page, name);
  if (label) await tab(page, label);
  await showsInTime(page, awaited ?? 'main figure', /./);
  return page;
};

/** The tutorial's table, with its computed column. */
function crew(user) {
  copyFileSync(join(DOCS, 'tutorial/crew.csv'), join(user.home, 'crew.csv'));
  const column = 'add game.prumo column crew.hits_to_kill formula=ceil(Health/(crew.captain.Damage-Armor))';
  return open(user, null, 'import game.prumo crew.csv', column);
}

async function mutiny(user) {
  const page = await crew(user);
  await find(page, 'New fight…');
  await create(page, 'mutiny', { Enemies: 'first_mate', Damage: 'With misses and critical hits' });
  await page.find(reading('win_rate'));
  return page;
}

const SCENES = {
  async 'tutorial-table'(user) {
    const page = await crew(user);
    await page.open('crew');
    await page.control('j');
    await page.click(await page.cell('first_mate', 'hits_to_kill'));
    await page.shows(`${EXPLAIN} output`, '8');
    return page;
  },

  'tutorial-fight': mutiny,

  async 'tutorial-solver'(user) {
    const page = await mutiny(user);
    await page.click(labelled('Make a target of Wins'));
    await page.replace(`${DIALOG} ${labelled('At least')}`, '55');
    await page.replace(`${DIALOG} ${labelled('At most')}`, '65', Key.ENTER);
    await page.button('Solve', STRIP);
    await page.shows(`${labelled('Proposal')} h2`, /^Solved/);
    return page;
  },

  async start(user) {
    const page = await user.launch();
    await page.find('[data-sample=starter]');
    return page;
  },

  async window(user) {
    const page = await open(user, 'starter');
    await find(page, 'monsters');
    await page.typeInCell('wolf', 'hp', '70', Key.ENTER);
    await page.cellShows('wolf', 'hp', '70');
    await page.control('j');
    await page.click(await page.cell('wolf', 'hp'));
    await page.type(...Array(7).fill(Key.ARROW_RIGHT));
    await page.shows(`${EXPLAIN} output`, /^5/);
    return page;
  },

  async table(user) {
    const page = await open(
      user,
      null,
      'add game.prumo table weapons',
      'add game.prumo column weapons.damage',
      'add game.prumo column weapons.cooldown',
      'add game.prumo column weapons.dps formula=damage/cooldown',
      'add game.prumo row weapons.dagger damage=6 cooldown=0.5',
      'add game.prumo row weapons.sword damage=15 cooldown=1.2',
      'add game.prumo row weapons.hammer damage=40 cooldown=2.5',
    );
    await page.open('weapons');
    await page.cellShows('hammer', 'dps', '16');
    await page.control('j');
    await page.click(await page.cell('hammer', 'dps'));
    await page.shows(`${EXPLAIN} output`, '16');
    return page;
  },

  async formula(user) {
    const page = await open(user, 'starter');
    await find(page, 'damage');
    await page.replace(labelled('Try attack'), '30');
    await page.replace(labelled('Try defense'), '12');
    await page.shows(`${labelled('Try it')} output`, '26');
    return page;
  },

  async curve(user) {
    const page = await open(user, 'starter');
    await page.open('xp');
    await page.replace(labelled('Milestone level'), '50');
    await page.fill('Milestone time', '20');
    await page.find(`${labelled('Details')} [data-target*="50"][data-status=missed]`);
    await page.click('main button', 'Hours');
    return page;
  },

  fight: visit('starter', 'boss_fight', null, reading('win_rate')),

  async replay(user) {
    const page = await visit('starter', 'boss_fight', 'Replay', labelled('Ending'))(user);
    await page.button('Worst');
    await page.shows(labelled('Ending'), /lose|enemies win/i);
    await page.run(() => document.querySelectorAll('[aria-label=Log] .text')[14].click());
    return page;
  },

  'set-up': visit('starter', 'duel', 'Set-up', '[role=tabpanel]'),
  matrix: visit('starter', 'duel', 'Matrix'),
  triggers: visit('jrpg', 'triggers', null, '.rgCell'),
  journey: visit('starter', 'journey', null, reading('finish_rate')),
  economy: visit('base-builder', 'economy', 'Faucets and sinks'),
  players: visit('season-pass', 'economy', 'Players'),
  'army-battle': visit('army-battle', 'field_battle'),
  search: visit('hero-roster', 'boss_rush', null, labelled('Must-haves')),
  matchups: visit('hero-roster', 'duels', null, labelled('Tier list')),
  'cost-curve': visit('starter', 'Item prices'),

  async program(user) {
    copyFileSync(join(DOCS, 'simulators/sim.py'), join(user.home, 'sim.py'));
    const page = await open(user, null, 'add game.prumo constant skill value=0.4');
    await find(page, 'New program…');
    await create(page, 'game', {});
    await page.button('Allow this command');
    await page.find(reading('won'));
    return page;
  },

  async proposal(user) {
    const page = await open(user, 'starter', 'set game.prumo effects.rage.percent=60%');
    await showsInTime(page, STRIP, /1 missed/);
    await page.button('Solve', STRIP);
    await showsInTime(page, `${labelled('Proposal')} h2`, /^Solved/);
    return page;
  },

  async compare(user) {
    const page = await open(user, 'starter');
    await find(page, 'Take a snapshot…');
    await page.find(`${DIALOG} ${labelled('Name')}:focus`);
    await page.type('Build 12', Key.ENTER);
    await page.lacks(DIALOG);
    await find(page, 'monsters');
    await page.typeInCell('wolf', 'hp', '140', Key.ENTER);
    await page.cellShows('wolf', 'hp', '140');
    await page.open('Compare');
    await showsInTime(page, '[data-move]', /./);
    return page;
  },

  async import(user) {
    const page = await user.launch();
    await offerFile({ user, page }, 'crew.csv', readFileSync(join(DOCS, 'tutorial/crew.csv')));
    return page;
  },

  async workbook(user) {
    const page = await user.launch();
    const file = readFileSync(join(import.meta.dirname, '../fixtures/workbooks/crew.xlsx'));
    await offerFile({ user, page }, 'crew.xlsx', file);
    await page.click(labelled('Block A2:F6'));
    return page;
  },

  async export(user) {
    const page = await open(user, 'starter');
    await find(page, 'monsters');
    await page.button('Export', 'main header');
    await page.shows(`${DIALOG} ${labelled('Format')}`, 'CSV');
    await page.pick('Format', 'Unity');
    return page;
  },

  async merge(user) {
    const prumo = (line) => commandLine(user.home)(...line.split(' '));
    prumo('new game.prumo --from starter');
    copyFileSync(join(user.home, 'game.prumo'), join(user.home, 'ana.prumo'));
    prumo('set game.prumo monsters.wolf.hp=60');
    prumo('set ana.prumo monsters.wolf.hp=65 monsters.goblin.gold=12');
    const page = await user.launch(join(user.home, 'game.prumo'));
    await find(page, 'monsters');
    await find(page, 'Merge another copy…');
    await answerFileDialog('Merge another copy', join(user.home, 'ana.prumo'));
    await page.shows(`${DIALOG} h3`, /1 conflict/);
    return page;
  },
};

/** Runs in the page: the name of the temporary home would differ in every picture. */
function shortenHome(home) {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replaceAll(home, '~');
}

async function take(name) {
  const user = new User({ explains: false });
  try {
    const page = await SCENES[name](user);
    await page.driver.actions().move({ x: 1, y: 1, duration: 0 }).perform();
    await pause(DRAWING_MS);
    await showsInTime(page, 'body', /^(?!.*(Simulating \d|First estimate))/);
    await becomes(() => page.texts('progress, [aria-busy=true]'), [], SIMULATING_MS);
    await becomes(() => page.texts(`${labelled('Messages')} li`), [], SIMULATING_MS);
    await page.run(shortenHome, user.home);
    await pause(DRAWING_MS / 3);
    const path = join(DOCS, `images/${name}.png`);
    const few = ['+dither', '-colors', '255', '-strip'];
    execFileSync('import', ['-window', await focusMainWindow(), ...few, `PNG8:${path}`], { timeout: 20_000 });
  } finally {
    await user.leave();
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SCENES);
for (const name of names) {
  try {
    if (!(name in SCENES)) throw new Error(`the pictures are ${Object.keys(SCENES).join(', ')}`);
    await take(name);
    console.log(`docs/images/${name}.png`);
  } catch (error) {
    console.error(`${name}: ${error.message}`);
    process.exitCode = 1;
  }
}
