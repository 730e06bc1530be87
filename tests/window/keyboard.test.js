// The window with no pointer.

import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, EXPLAIN, labelled } from './support/page.js';
import { find, projectWithTable } from './support/projects.js';
import { eventually } from './support/wait.js';

const BEASTS = 'id,hp,attack\nbear,90,20\nwolf,40,7\nwild_boar,60,9\nrat,10,1\n';

/** Presses Tab until the focus is there. */
function tabTo(page, selector) {
  return eventually(async () => {
    if (await page.run((selector) => document.activeElement.matches(selector), selector)) return;
    await page.type(Key.TAB);
    throw new Error(`Tab does not reach ${selector}`);
  });
}

test('a grid is left, a fight made and a chart read, by the keys alone', async (t) => {
  const { page } = await projectWithTable(t, BEASTS);
  await tabTo(page, '[role=grid] input');
  await page.type(Key.ESCAPE, Key.TAB);
  await page.find('aside :focus');

  const enemies = `${DIALOG} ${labelled('Enemies')}`;
  await find(page, 'New fight…');
  await page.shows(enemies, 'wolf');
  await tabTo(page, enemies);
  await page.type(Key.ENTER);
  await page.find('[role=menuitem]:focus', 'wolf');
  await page.type(Key.ESCAPE);
  await page.find(`${enemies}:focus`);
  await page.type(Key.ENTER);
  await page.find('[role=menuitem]:focus', 'wolf');
  await page.type('r', Key.ENTER);
  await page.shows(`${enemies}:focus`, 'rat');
  await tabTo(page, `${DIALOG} [type=submit]`);
  await page.type(Key.ENTER);
  await page.shows(`${labelled('Outcome')} p`, /of bear against rat/);
  await page.find('main:focus');

  await tabTo(page, '[role=tab]');
  await page.type(Key.ARROW_RIGHT);
  await page.find('[role=tab][aria-selected=true]:focus', 'Set-up');

  // Down from the last scenario: the headings of the searches and the charts are passed while there are none.
  await tabTo(page, 'nav [aria-current]');
  await page.type(Key.ARROW_DOWN);
  await page.find(`${labelled('New search')}:focus`);
  await page.type(Key.ARROW_DOWN);
  await page.find(`${labelled('New chart')}:focus`);
  await page.type(Key.ENTER);
  await page.find('input[aria-label^=Name]:focus');
  await page.find('figure[aria-busy=false]');
  await tabTo(page, 'figure');
  await page.type(Key.HOME);
  await page.shows('[role=tooltip]', /^bear /);
  await page.type(Key.ENTER);
  await page.shows(`${EXPLAIN} code`, /^beasts\.bear\./);
});
