// The game's side: rules as code, a live export, and the studio's own simulator.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { labelled } from './support/page.js';
import { create, find, storedProject } from './support/projects.js';
import { becomes } from './support/wait.js';

test('a live profile keeps the rule in the game up to date, and pauses on an error', async (t) => {
  const { path, prumo, open } = storedProject(t);
  prumo('add game.prumo rule bite parameters=times formula=floor(times*beasts.wolf.hp*(1-30%))');
  prumo('add game.prumo profile game format=lua things=bite');
  const page = await open();
  const inGame = () =>
    execFileSync('lua5.4', ['-e', `print(dofile('${path('export/bite.lua')}').bite(1))`]).toString();
  await page.open('Exports');
  await page.click(labelled('Export game after each change'));
  await becomes(inGame, '28.0\n');

  await page.open('beasts');
  await page.typeInCell('wolf', 'hp', '90', Key.ENTER);
  await becomes(inGame, '63.0\n');
  prumo('add game.prumo constant tax value=5');
  prumo('set game.prumo tax.max=1 beasts.wolf.hp=10');
  await page.shows(labelled('Live export'), /paused.*1 error/);
  assert.equal(inGame(), '63.0\n');
  prumo('set game.prumo tax.max=9');
  await page.lacks(labelled('Live export'));
  await becomes(inGame, '7.0\n');

  prumo('set game.prumo bite.name=maul');
  await page.shows(labelled('Live export'), /bite\.lua is no longer exported, and was removed/);
  assert.deepEqual(readdirSync(path('export')), ['maul.lua']);
  await page.button('Dismiss', labelled('Live export'));
  await page.lacks(labelled('Live export'));
});

test('a program runs once it is allowed, and follows the tables and its own files', async (t) => {
  const { path, open } = storedProject(t);
  const write = (factor) =>
    writeFileSync(
      path('sim.py'),
      `import json, sys
open('started', 'w')
bonus = int(open('bonus').read())
for line in sys.stdin:
    request = json.loads(line)
    content = request.get('content') or content
    print(json.dumps([{'hurt': content['beasts'][0]['hp'] * ${factor} + bonus} for _ in request['seeds']]), flush=True)
`,
    );
  write(2);
  writeFileSync(path('bonus'), '0');
  const page = await open();
  const hurt = '[data-reading=hurt] output';
  await find(page, 'New program…');
  await create(page, 'game', {});
  await page.find('button', 'Allow this command');
  assert.ok(!existsSync(path('started')));
  await page.button('Allow this command');
  await page.shows(hurt, '20');

  write(30);
  await page.shows(hurt, '300');
  writeFileSync(path('bonus'), '1');
  await page.button('Run again');
  await page.shows(hurt, '301');
  await page.open('beasts');
  await page.typeInCell('rat', 'hp', '2', Key.ENTER);
  await page.open('game');
  await page.shows(hurt, '61');

  await page.fill('Command', 'python3 -B sim.py');
  await page.find('button', 'Allow this command');
});
