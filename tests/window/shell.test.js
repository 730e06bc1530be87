import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import {
  cancelDialog,
  focusMainWindow,
  pressNatively,
  windowsTitled,
  windowTitle,
} from './support/desktop.js';
import { userFor } from './support/launch.js';
import { DIALOG, EXPLAIN, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { add, addComputedColumn, emptyProject, find, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

test('a file that is not a project is named on the start screen, and left alone', async (t) => {
  const user = userFor(t);
  const path = join(user.home, 'notes.prumo');
  writeFileSync(path, 'shopping list');
  const page = await user.launch(path);
  await page.shows(`${labelled('Start')} [role=alert]`, /notes\.prumo.* not a Prumo project/);
  assert.equal(readFileSync(path, 'utf8'), 'shopping list');
});

test('a saved copy opens from the Open dialog and from the command line', async (t) => {
  const { page, user } = await projectWithTable(t);
  await find(page, 'Save a copy as…');
  await answerFileDialog('Save a copy as', join(user.home, 'copy'));
  await page.shows(labelled('Messages'), /copy\.prumo/);
  await page.typeInCell('wolf', 'hp', '41', Key.ENTER);
  await page.cellShows('wolf', 'hp', '41');

  pressNatively('ctrl+w');
  await becomes(windowTitle, 'Prumo');
  await page.button('Open a project');
  await answerFileDialog('Open a project', join(user.home, 'copy.prumo'));
  await page.find(`nav ${labelled('beasts')}`);

  const again = await user.launch(join(user.home, 'copy.prumo'));
  await again.open('beasts');
  await again.cellShows('wolf', 'hp', '41');
});

test('without a portal, GTK’s own file dialog opens, and cancelling it changes nothing', async (t) => {
  const { page } = await emptyProject(t, { portal: false });
  await page.control('i');
  await cancelDialog('Import a file');
  await page.find('h2', 'An empty project');
  assert.deepEqual(await page.texts(DIALOG), []);
});

test('Ctrl+K finds a column, works out a formula and runs a command', async (t) => {
  const { page } = await projectWithTable(t);
  await page.open('Overview');
  await find(page, 'beasts.armor');
  await page.shows(`${labelled('Column settings')} h2`, 'Column armor');

  await page.control('k');
  await page.fill('Find anything', 'sum(b.hp for b in beasts)');
  await page.shows(`${EXPLAIN} output`, '140');

  await find(page, 'Dark theme');
  await becomes(() => page.run(() => getComputedStyle(document.documentElement).colorScheme), 'dark');
});

test('a shortcut that is also in a menu acts once', async (t) => {
  const { page } = await emptyProject(t);
  await focusMainWindow();
  pressNatively('ctrl+j', 'shift+F1');
  await page.shows(`${DIALOG} h2`, 'Keyboard shortcuts');
  assert.deepEqual(await page.texts(labelled('Inspector')), []);
});

test('quitting stores what is being typed', async (t) => {
  const { page, user } = await projectWithTable(t);
  await page.typeInCell('wolf', 'hp', '41');
  pressNatively('ctrl+q');
  await becomes(() => windowsTitled('Prumo$'), []);

  const again = await user.launch();
  await again.click(`${labelled('Recent projects')} button`);
  await again.open('beasts');
  await again.cellShows('wolf', 'hp', '41');
});

test("numbers are shown and typed in the user's locale", async (t) => {
  const { page } = await projectWithTable(t, undefined, { language: 'pt_BR' });
  await page.typeInCell('wolf', 'hp', '1234,5', Key.ENTER);
  await page.cellShows('wolf', 'hp', '1.234,5');
  await addComputedColumn(page, 'half', 'hp * 0.5');
  await page.cellShows('wolf', 'half', '617,25');
});

test('markup in names and cells stays text', async (t) => {
  const markup = '<img src=x><b>bold</b>';
  const { page } = await projectWithTable(t, `id,title\nrat,${markup}\n`);
  await page.cellShows('rat', 'title', markup);
  assert.deepEqual(await page.texts('main img, b'), []);

  await add(page, 'curve', markup);
  await page.shows(`${labelled('Legend')} li`, markup);
  await page.shows('nav [aria-current]', markup);
  assert.deepEqual(await page.texts('main img, b'), []);
});
