import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { DIALOG, EXPLAIN, labelled, STRIP } from './support/page.js';
import { add, emptyProject } from './support/projects.js';
import { eventually } from './support/wait.js';

const formula = '[data-field=formula] .cm-content';
const field = (key) => `[data-field=${key}] input`;

async function withConstant(t) {
  const { page } = await emptyProject(t);
  await add(page, 'constant', 'crit');
  await page.fill('crit', '1.5');
  await page.shows(`${EXPLAIN} output`, '1.5');
  return page;
}

test('a rule reads a constant, is tried step by step, and follows its renaming', async (t) => {
  const page = await withConstant(t);
  await add(page, 'rule', 'strike');
  await page.replace(field('parameters'), 'raw, armor', Key.ENTER);
  await page.replace(formula, 'boosted = raw * crit ', Key.ENTER, 'boosted - armor');
  await page.replace(labelled('Try raw'), '40');
  await page.replace(labelled('Try armor'), '8');
  await page.shows(`${labelled('Try it')} output`, '52');
  await page.shows('[data-step=boosted] .value', '60');

  await page.open('Constants');
  await page.click(labelled('Settings of crit'));
  await page.shows(`${labelled('Used by')} li`, 'strike');
  await page.replace(field('name'), 'crit_damage', Key.ENTER);
  await page.button('strike', labelled('Used by'));
  await page.shows(formula, 'boosted = raw * crit_damage boosted - armor');
});

test("the strip follows a constant's slider, and a fix is previewed and applied", async (t) => {
  const page = await withConstant(t);
  await page.replace(field('min'), '1', Key.ENTER);
  await page.replace(field('max'), '3', Key.ENTER);
  await add(page, 'target', 'Big hit');
  await page.replace(formula, '100 * crit', Key.ENTER);
  await page.replace(field('max'), '160', Key.ENTER);
  await page.replace(field('min'), '140', Key.ENTER);
  await page.shows('[data-target="Big hit"]', 'Big hit 150 140–160');

  await page.open('Constants');
  await page.hold('crit', 60);
  await eventually(async () => {
    const hit = Math.round(100 * Number((await page.texts('input[aria-label=crit]'))[0]));
    assert.ok(hit > 160);
    const [strip] = await page.texts(STRIP);
    assert.match(
      strip,
      new RegExp(`1 missed: Big hit is ${hit}, wanted 140–160 .*Preview Big hit \\+${hit - 150}`),
    );
  });
  await page.letGo();
  await page.lacks(`${STRIP} .tag`);

  await page.button('Solve', STRIP);
  await page.hover('[data-fix=crit]');
  await page.shows(STRIP, /^1 target holds Preview/);
  await page.button('Apply', '[data-fix=crit]');
  await page.lacks(labelled('Solve'));
  await page.shows('input[aria-label=crit]', '1.5');
});

test('a function shows its example as it is typed', async (t) => {
  const { page } = await emptyProject(t);
  await add(page, 'rule', 'strike');
  await page.replace(formula, 'clam');
  await page.shows('.formula-help .signature', 'clamp(x, low, high)');
  await page.shows(`.formula-help ${labelled('Example')}`, 'clamp(12, 0, 10) Gives 10.');
});

test('a name that is taken is refused beside the field', async (t) => {
  const page = await withConstant(t);
  await add(page, 'rule', 'strike');
  await page.open('strike');
  await page.type(Key.F2);
  await page.replace(`${DIALOG} input`, 'crit', Key.ENTER);
  await page.shows(`${DIALOG} [role=alert]`, /crit/);
  await page.replace(`${DIALOG} input`, 'smite', Key.ENTER);
  await page.find(`nav ${labelled('smite')}`);
});
