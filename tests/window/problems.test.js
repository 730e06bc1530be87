import { test } from 'node:test';
import { labelled } from './support/page.js';
import { storedProject } from './support/projects.js';

test('a constant out of its range, and a backward range, are said beside their fields', async (t) => {
  const { prumo, open } = storedProject(t);
  prumo('add game.prumo constant crit value=5% min=0 max=100%');
  const page = await open();
  await page.open('Constants');
  await page.fill('crit', '250');
  await page.shows('[data-name=crit] [role=alert]', '250% is over its highest value, 100%.');
  await page.click('[data-name=crit] .about');
  await page.fill('Lowest', '300');
  await page.shows('[data-name=crit] [role=alert]', /runs backward, from 300% down to 100%/);
});

test('a chart whose column is deleted does not plot a constant of that name', async (t) => {
  const { prumo, open } = storedProject(t);
  prumo('add game.prumo constant hp value=1');
  prumo('add game.prumo chart Toughness table=beasts x=armor y=hp');
  prumo('remove game.prumo beasts.hp --force');
  const page = await open();
  await page.open('Toughness');
  await page.shows(labelled('Up formula'), 'this.hp');
  await page.shows('main :is([role=alert], [role=status])', /beasts has no column hp/);
  await page.lacks('figure circle');
});
