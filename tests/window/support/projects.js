// Where tests begin.

import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Key } from 'selenium-webdriver';
import { commandLine, userFor } from './launch.js';
import { DIALOG, labelled } from './page.js';
import { answerFileDialog } from './portal.js';
import { becomes } from './wait.js';

export async function emptyProject(test, options) {
  const user = userFor(test, options);
  const page = await user.launch();
  await page.button('New project');
  await page.find('h2', 'An empty project');
  return { user, page };
}

/** Runs a command, or goes to a thing, through Ctrl+K. */
export async function find(page, label) {
  await page.control('k');
  await page.find(`input${labelled('Find anything')}:focus`);
  await page.type(label);
  await page.shows('[role=option][aria-selected=true] .grow', label);
  await page.type(Key.ENTER);
  await page.lacks(labelled('Find anything'));
}

/** Types over the name of what was just made. */
export async function name(page, text) {
  await page.find('input[aria-label^=Name]:focus');
  await page.type(text, Key.ENTER);
  await becomes(async () => (await page.history())[0], new RegExp(text.replace(/\W/g, '.')));
}

export async function add(page, kind, text) {
  await find(page, `New ${kind}`);
  await name(page, text);
}

/** Answers an open dialog: a number is typed, and anything else is picked. */
export async function create(page, name, answers) {
  if (name) await page.replace(`${DIALOG} ${labelled('Name')}`, name);
  for (const [label, answer] of Object.entries(answers)) {
    if (typeof answer === 'number') await page.fill(label, String(answer));
    else await page.pick(label, answer);
    await page.shows(`${DIALOG} :is(button, input)${labelled(label)}`, String(answer));
  }
  await page.button('Create', DIALOG);
  await page.lacks(DIALOG);
}

/** Writes a file in the user's home, and opens the import dialog on it. */
export async function offerFile({ user, page }, file, text) {
  writeFileSync(join(user.home, file), text);
  await page.control('i');
  await answerFileDialog('Import a file', join(user.home, file));
  await page.shows(`${DIALOG} h2`, `Import ${file}`);
}

/** A window whose project was made by importing one table, `beasts`. */
export async function projectWithTable(
  test,
  csv = 'id,hp,armor\nrat,10,1\nwolf,40,3\nbear,90,5\n',
  options = {},
) {
  const user = userFor(test, options);
  const page = await user.launch();
  await offerFile({ user, page }, 'beasts.csv', csv);
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);
  await page.find('.rgCell.current');
  return { user, page };
}

/** Adds a computed column to the open table. */
export async function addComputedColumn(page, column, formula) {
  await page.button('Column', 'main header');
  await name(page, column);
  await page.fill('Formula', formula);
  await page.find('.rgHeaderCell.computed');
}

/** A user with `game.prumo`, which has the table `beasts`, and with the command line. */
export function storedProject(t) {
  const user = userFor(t);
  const path = (name) => join(user.home, name);
  const options = { cwd: user.home, env: { PATH: process.env.PATH, HOME: user.home }, encoding: 'utf8' };
  const prumo = (line) => commandLine(user.home)(...line.split(' '));
  const git = (line) =>
    spawnSync('git', `-c user.name=Test -c user.email=test@example.com ${line}`.split(' '), options).status;
  writeFileSync(path('beasts.csv'), 'id,hp,armor\nrat,10,1\nwolf,40,3\nbear,90,5\n');
  prumo('new game.prumo');
  prumo('import game.prumo beasts.csv');
  const open = async () => {
    const page = await user.launch(path('game.prumo'));
    await page.open('beasts');
    await page.cellShows('rat', 'armor', '1');
    return page;
  };
  return { user, path, prumo, git, open };
}

export function userWithFile(t) {
  const user = userFor(t);
  const file = join(user.home, 'game.prumo');
  return { user, file, prumo: commandLine(user.home) };
}
