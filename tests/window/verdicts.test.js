import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { commandLine, userFor } from './support/launch.js';
import { labelled, STRIP } from './support/page.js';

/** The boss takes 1,200 blows of a second each, and the time limit is 600. */
function raid(t) {
  const user = userFor(t);
  const prumo = (command, ...args) => commandLine(user.home)(...command.split(' '), 'game.prumo', ...args);
  writeFileSync(join(user.home, 'units.csv'), 'id,hp,attack\nhero,1000000,10\nboss,12000,1\n');
  prumo('new');
  prumo('import', 'units.csv');
  prumo(
    'add',
    'scenario',
    'raid',
    'allies=units.hero',
    'enemies=units.boss',
    'hit=attacker.attack',
    'runs=100',
  );
  return { prumo, open: () => user.launch(join(user.home, 'game.prumo')) };
}

test('a fight that is cut short leaves its target unsure, until the limit is the game’s own', async (t) => {
  const { prumo, open } = raid(t);
  prumo('add', 'target', 'Length', 'formula=raid.seconds', 'min=480', 'max=720', 'unit=s');
  const page = await open();
  await page.shows('[data-finding=Length][data-status=unsure] [data-caveat]', /cut short every fight/);
  await page.click('[data-finding=Length]');
  await page.shows('[data-target=Length] .tag', 'Cut short');
  await page.shows('[data-interval]', '95% interval: 600 s or more, from 100 runs.');

  await page.open('raid');
  await page.click('[role=tab]', 'Results');
  await page.shows('[data-caveat]', /Raise “Time limit”/);
  await page.click('[role=tab]', 'Rules');
  await page.scrollTo(`button${labelled('At the time limit')}`);
  await page.pick('At the time limit', 'The game ends it');
  await page.shows(STRIP, /1 target holds/);
});

test('a change that is too small to tell is told with more runs', async (t) => {
  const { prumo, open } = raid(t);
  prumo('add', 'constant', 'aim', 'value=0.5');
  prumo('set', 'raid.hit=if(attacker.attack < 5 or chance(aim), 1000000, 0)', 'raid.ties=listed');
  prumo('add', 'target', 'Wins', 'formula=raid.win_rate', 'min=0.1', 'unit=%');
  prumo('snapshot take', 'Before');
  prumo('set', 'aim=0.51');
  const page = await open();
  await page.open('Compare');
  await page.shows('[data-move=Wins]', /too small to tell at this many runs/);
  await page.button('Run 4× as many');
  await page.shows('[role=status].hint', 'With 4× the runs');
  // It turns 1 fight in 100.
  await page.shows('[data-move=Wins]', /Up [0-2](\.\d)? points?, give or take/);
});

test('a long comparison stops, keeps what was typed in sight, and runs again', async (t) => {
  const { prumo, open } = raid(t);
  prumo('set', 'raid.hit=attacker.attack * uniform(0.5, 1.5)', 'raid.runs=1000000');
  prumo('add', 'target', 'Length', 'formula=raid.seconds', 'max=720');
  prumo('snapshot take', 'Before');
  prumo('set', 'units.boss.hp=11000');
  const page = await open();
  await page.open('Compare');
  const status = `main ${labelled('Simulation')}`;
  await page.button('Stop', status);
  await page.shows(status, /^Stopped/);
  await page.shows('main .sheet', /12000 → 11000/);
  await page.button('Run', status);
  await page.find(`${status} progress`);
});

test('a near miss and a false condition say what is wanted', async (t) => {
  const { prumo, open } = raid(t);
  prumo('add', 'target', 'Hours', 'formula=19.99996', 'min=20');
  prumo('add', 'target', 'Tough', 'formula=units.boss.hp > units.hero.hp');
  const page = await open();
  await page.shows(STRIP, /Tough is false, wanted true/);
  await page.click('[data-finding=Hours]');
  await page.shows('[data-target=Hours]', 'Hours 19.99996 at least 20');
});

test('solving one target leaves out another that is unsure', async (t) => {
  const { prumo, open } = raid(t);
  prumo('add', 'constant', 'gold', 'value=10');
  prumo('add', 'target', 'Length', 'formula=raid.seconds', 'min=480', 'max=720');
  prumo('add', 'target', 'Purse', 'formula=gold', 'min=20', 'max=30');
  const page = await open();
  await page.shows('[data-finding=Length][data-status=unsure] [data-caveat]', /cut short/);
  await page.button('Solve', STRIP);
  await page.button('Move several numbers…');
  await page.shows('main', /Solved by changing 1 value/);
});
