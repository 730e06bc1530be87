import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { commandLine } from './support/launch.js';
import { chord, columnMenu, columnShows } from './support/grid.js';
import { find, storedProject } from './support/projects.js';

test('an estimate is marked in the grid and among the constants, and exact odds are not', async (t) => {
  const { user, open } = storedProject(t);
  const add = (...words) => commandLine(user.home)('add', 'game.prumo', ...words);
  add('constant', 'luck', 'value==round(expected(sqrt(uniform(0, 1))), 2)');
  add('column', 'beasts.bonus', 'formula=if(hp > 50, 100 * luck, 1e6 * probability(roll(1, 1e6) <= hp))');
  add('curve', 'loot', 'preset=expression', 'expression=100 * if(level == 2, luck, 1)', 'end_level=3');
  const page = await open();
  await columnShows(page, 'bonus', ['10', '40', '≈67']);
  await page.find('.rgCell[title^="It rests on luck, an estimate"]');

  await page.typeInCell('wolf', 'hp', '60', Key.ENTER);
  await columnShows(page, 'bonus', ['10', '≈67', '≈67']);
  await find(page, 'luck');
  await page.shows('main .value .hint', '≈ 0.67, an estimate');
  await page.open('loot');
  await page.shows('.rgCell[title^="It rests on luck"]', /≈67$/);
});

test('one equals sign compares in a filter, and its preview says the same', async (t) => {
  const page = await storedProject(t).open();
  await columnMenu(page, 'hp', 'Sort descending');
  await chord(page, Key.CONTROL, Key.SHIFT, 'l');
  await page.type('hp = 40');
  await page.shows('.condition', /wolf\s*true/);
  await page.type(Key.ENTER);
  await columnShows(page, 'id', ['wolf']);
  await page.fill('Condition', 'ok = hp > 20');
  await columnShows(page, 'id', ['bear', 'wolf']);
});
