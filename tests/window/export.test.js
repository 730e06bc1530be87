import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { DIALOG, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { name, projectWithTable, storedProject } from './support/projects.js';

const RESULT = labelled('What was exported');
const read = (...path) => readFileSync(join(...path), 'utf8');

async function openDialog(page, format, lastFormat = 'CSV') {
  await page.control('e');
  await page.shows(`${DIALOG} ${labelled('Format')}`, lastFormat);
  await page.pick('Format', format);
}

test('the dialog exports chosen columns for an engine, and shows what the engine would change', async (t) => {
  const { user, page } = await projectWithTable(t, 'id,hp,secret\nrat,10,1\nwolf,,3\n');
  await openDialog(page, 'Unity');
  await page.button('Choose…', DIALOG);
  await page.button('secret', labelled('Columns of beasts'));
  await page.button('Export…', DIALOG);
  await answerFileDialog('Export to a file', join(user.home, 'zoo.json'));
  await page.shows(RESULT, /Wrote zoo\.json, zoo\.cs[^]*beasts\.wolf\.hp is blank/);
  assert.deepEqual(JSON.parse(read(user.home, 'zoo.json')).items, [
    { id: 'rat', hp: 10 },
    { id: 'wolf', hp: 0 },
  ]);
  assert.match(read(user.home, 'zoo.cs'), /public class BeastsRow/);
});

test('an export of everything as CSV goes into a folder', async (t) => {
  const { user, page } = await projectWithTable(t, 'id,crit\nrat,0.25\n');
  await openDialog(page, 'CSV');
  await page.button('Semicolons, 0,25', DIALOG);
  await page.button('Everything', DIALOG);
  await page.button('Export…', DIALOG);
  await answerFileDialog('Export to a folder', user.home);
  // The file that the table came from is there.
  await page.button('Replace', DIALOG);
  await page.shows(labelled('Messages'), /Exported beasts\.csv/);
  assert.equal(read(user.home, 'beasts.csv'), '\ufeffid;crit\nrat;0,25\n');
});

test('a profile runs in one click, and asks before it leaves the folder', async (t) => {
  const { user, page } = await projectWithTable(t);
  await openDialog(page, 'JSON');
  await page.button('By key', DIALOG);
  await page.button('Save as a profile', DIALOG);
  await name(page, 'Game');
  await page.shows('[data-name=Game] .about .hint', 'beasts as JSON, into export');
  await page.button('Export', '[data-name=Game]');
  await page.shows(RESULT, /Wrote beasts\.json/);
  const [, folder] = (await page.texts(RESULT))[0].match(/ in (.*)/);
  assert.deepEqual(JSON.parse(read(folder, 'beasts.json')).wolf, { id: 'wolf', hp: 40, armor: 3 });

  const outside = join(user.home, 'elsewhere');
  await page.pick('Format', 'Lua');
  // The form loses a line with JSON's layouts, and the field moves up.
  await page.shows('[data-name=Game] .about .hint', 'beasts as Lua, into export');
  await page.fill('Folder', outside);
  await page.shows('[data-name=Game] .about .hint', `beasts as Lua, into ${outside}`);
  await page.button('Export', '[data-name=Game]');
  await page.shows(`${DIALOG} .notice`, /elsewhere, outside the project's folder/);
  await page.button('Cancel', DIALOG);
  await page.lacks(DIALOG);
  assert.equal(existsSync(outside), false);

  await page.button('Export', '[data-name=Game]');
  await page.button('Write there', DIALOG);
  await page.shows(RESULT, /Wrote beasts\.lua/);
  assert.deepEqual(readdirSync(outside), ['beasts.lua']);

  await page.pick('Format', 'CSV');
  await page.shows('[data-name=Game] .about .hint', /as CSV/);
  await page.button('Export', '[data-name=Game]');
  await page.shows(RESULT, /Wrote beasts\.csv/);
});

test('a hand-written script beside the export is replaced only after asking', async (t) => {
  const { user, page } = await projectWithTable(t);
  writeFileSync(join(user.home, 'zoo.cs'), '// mine\n');
  await openDialog(page, 'Unity');
  const question = labelled('Replace what is there?');
  const ask = async () => {
    await page.button('Export…', DIALOG);
    await answerFileDialog('Export to a file', join(user.home, 'zoo.json'));
    await page.shows(`${question} .notice`, /zoo\.cs is there already/);
  };
  await ask();
  await page.button('Cancel', question);
  await page.lacks(question);
  assert.deepEqual(
    [read(user.home, 'zoo.cs'), existsSync(join(user.home, 'zoo.json'))],
    ['// mine\n', false],
  );

  await ask();
  await page.button('Replace', question);
  await page.shows(labelled('Messages'), /Exported zoo\.json and zoo\.cs/);
  assert.match(read(user.home, 'zoo.cs'), /class BeastsRow/);
});

test('a profile keeps the folder just used or browsed to, and writes there unasked', async (t) => {
  const { path, open } = storedProject(t);
  // Hidden folders need consent, as those outside the project's do.
  for (const folder of ['.game', '.other']) mkdirSync(path(folder));
  const page = await open();
  await openDialog(page, 'JSON');
  await page.button('Export…', DIALOG);
  await answerFileDialog('Export to a file', path('.game/beasts.json'));
  await page.lacks(DIALOG);
  await openDialog(page, 'JSON', 'JSON');
  await page.button('Save as a profile', DIALOG);
  await name(page, 'Game');
  await page.shows('[data-name=Game] .about .hint', 'beasts as JSON, into .game');
  await page.button('Export', '[data-name=Game]');
  await page.shows(RESULT, /Wrote beasts\.json in .*\.game/);

  writeFileSync(path('.other/beasts.json'), 'mine');
  await page.button('Browse…');
  await answerFileDialog('Export to a folder', path('.other'));
  await page.shows('[data-name=Game] .about .hint', 'beasts as JSON, into .other');
  await page.button('Export', '[data-name=Game]');
  await page.button('Replace', DIALOG);
  await page.shows(RESULT, /Wrote beasts\.json in .*\.other/);
  assert.equal(JSON.parse(read(path('.other/beasts.json')))[0].hp, 10);
});
