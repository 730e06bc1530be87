// A table's grid, in a user's terms.

import { focusMainWindow, pressNatively } from './desktop.js';
import { DIALOG, labelled } from './page.js';
import { name } from './projects.js';
import { becomes, eventually } from './wait.js';

export const SETTINGS = labelled('Column settings');
export const FORM = labelled('Row form');

/** Waits until a column reads so from top to bottom. */
export function columnShows(page, heading, expected, within = 'main') {
  const read = (heading, within) => {
    const grid = document.querySelector(`${within} [role=grid]`);
    const title = [...grid.querySelectorAll('.heading-text')].find((it) => it.textContent === heading);
    return [
      ...grid.querySelectorAll(`.rgCell[data-column="${title.closest('[data-column]').dataset.column}"]`),
    ]
      .sort((a, b) => a.dataset.row - b.dataset.row)
      .map((cell) => cell.innerText.replace(/\s+/g, ' ').trim());
  };
  return becomes(() => page.run(read, heading, within), expected);
}

export function headingsAre(page, expected) {
  return becomes(() => page.texts('.heading-text'), expected);
}

/** After a right click WebKit's driver types shifted characters without Shift: `*` comes as `8`. */
export async function menuOf(page, element, item) {
  await page.driver.actions().move({ origin: element, duration: 0 }).contextClick().perform();
  await page.click('[role=menuitem]', item);
}

export async function columnMenu(page, heading, item) {
  // The heading may move from under the pointer, as when a bar appears above it.
  await eventually(async () => {
    const title = await page.find('.heading-text', heading);
    // The driver skips a move to where it last put the pointer, though a click has since taken it away.
    await page.driver
      .actions()
      .move({ x: 1, y: 1, duration: 0 })
      .move({ origin: title, duration: 0 })
      .perform();
    await (await page.run((title) => title.parentElement.querySelector('.column-menu'), title)).click();
  });
  await page.click('[role=menuitem]', item);
}

/** Presses the last key while the others are held. */
export function chord(page, ...keys) {
  const held = keys.slice(0, -1);
  const actions = page.driver.actions();
  for (const key of held) actions.keyDown(key);
  actions.sendKeys(keys.at(-1));
  for (const key of held.reverse()) actions.keyUp(key);
  return actions.perform();
}

export async function drag(page, from, to) {
  const [start, end] = [await page.find(...[from].flat()), await page.find(...[to].flat())];
  const actions = page.driver.actions().move({ origin: start, duration: 0 }).press();
  await actions.move({ origin: end, duration: 0 }).release().perform();
}

/** Drags from one cell to another, each given as its row's key and its column's heading. */
export async function select(page, from, to) {
  await drag(page, await page.cell(...from), await page.cell(...to));
  await page.find(`${await page.cell(...to)}.selected`);
}

export async function pressInWindow(...keys) {
  await focusMainWindow();
  pressNatively(...keys);
}

/** Runs `use` on a plain text box that is no part of the product, and stands in for another program. */
async function inScratchBox(page, text, use) {
  await page.run((text) => {
    const box = Object.assign(document.createElement('textarea'), { id: 'scratch', value: text });
    box.style = 'position: fixed; inset: 0';
    box.opener = document.activeElement;
    box.oncopy = () => setTimeout(() => box.classList.add('copied'));
    document.body.append(box);
    box.focus();
    box.select();
  }, text);
  await use();
  await page.run(() => {
    const box = document.querySelector('#scratch');
    box.opener.focus();
    box.remove();
  });
}

export function putOnClipboard(page, text) {
  return inScratchBox(page, text, async () => {
    await pressInWindow('ctrl+c');
    await page.find('#scratch.copied');
  });
}

export function clipboardHolds(page, expected) {
  return inScratchBox(page, '', () =>
    becomes(async () => {
      await page.run(() => document.querySelector('#scratch').select());
      await pressInWindow('ctrl+v');
      return (await page.texts('#scratch'))[0].trimEnd();
    }, expected),
  );
}

/** Adds a column, whose settings then stay open. */
export async function addColumn(page, column, type) {
  await page.button('Column', 'main header');
  await name(page, column);
  await page.shows(`${SETTINGS} h2`, `Column ${column}`);
  if (!type) return;
  await page.pick('Type', type);
  if (['Reference', 'Child rows'].includes(type)) await page.button('Change type', DIALOG);
  await page.shows(`button${labelled('Type')}`, type);
}

export async function closePanel(page) {
  await page.click(`main section header ${labelled('Close')}`);
}
