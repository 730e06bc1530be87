import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Key } from 'selenium-webdriver';
import { commandLine, userFor } from './support/launch.js';
import { DIALOG, labelled } from './support/page.js';
import { answerFileDialog } from './support/portal.js';
import { add, emptyProject, find, offerFile, projectWithTable } from './support/projects.js';
import { becomes } from './support/wait.js';

const FINDING = '[data-finding="Wolf bulk"]';
const BAR = labelled('Read-only');

async function named(page, command, name) {
  await find(page, command);
  await page.find(`${DIALOG} ${labelled('Name')}:focus`);
  await page.type(name, Key.ENTER);
  await page.lacks(DIALOG);
}

/** The wolf has 40 HP, and a target wants at most 50. */
async function withTarget(t) {
  const { user, page } = await projectWithTable(t);
  await add(page, 'target', 'Wolf bulk');
  await page.fill('Formula', 'beasts.wolf.hp');
  await page.fill('At most', '50');
  await page.shows('[data-target="Wolf bulk"]', 'Wolf bulk 40 at most 50');
  return { user, page };
}

async function setHp(page, key, hp) {
  await page.open('beasts');
  await page.typeInCell(key, 'hp', hp, Key.ENTER);
  await page.cellShows(key, 'hp', hp);
}

async function giveValue(page, variant, search, reference, value) {
  await page.click(labelled(`Add a value to ${variant}`));
  await page.find(`${labelled('Find a value')}:focus`);
  await page.type(search);
  await page.shows('[role=option][aria-selected=true]', reference);
  await page.fill('Value', value);
  await page.lacks(DIALOG);
}

test('a snapshot is compared, restored in part, approved and reported', async (t) => {
  const { user, page } = await withTarget(t);
  await named(page, 'Take a snapshot…', 'Build 1');
  await setHp(page, 'wolf', '60');
  await setHp(page, 'rat', '5');

  await page.click(await page.cell('wolf', 'hp'));
  await page.replace(labelled('Comment'), 'Too strong?');
  await page.fill('Your name', 'Design');
  await page.shows(`${labelled('Comments')} li`, /beasts\.wolf Too strong\?/);

  await page.open('Overview');
  await page.shows(FINDING, 'Wolf bulk: 60. That is 10 over the limit of 50.');
  await page.shows(`${labelled('Open comments')} li p`, 'Too strong?');
  await page.click(FINDING);
  await becomes(
    () => page.texts(`${labelled('Across snapshots')} li:has(.figure)`),
    ['Build 1 40', 'Now 60'],
  );

  await page.open('Compare');
  await page.shows('[data-move="Wolf bulk"]', /Up 20\. No longer holds\..* 40 60$/);
  await becomes(() => page.texts('[data-group=Beasts] li'), ['rat hp 10 → 5 −50%', 'wolf hp 40 → 60 +50%']);
  await page.button('Patch notes');
  await page.shows(labelled('Markdown'), /- \*\*wolf\*\*: hp 40 → 60 \(\+50%\)/);
  await page.button('Copy', DIALOG);
  await page.shows(labelled('Messages'), /Copied the patch notes/);

  await page.click(labelled('Restore wolf hp'));
  await page.shows('.summary', '1 change typed in, and no target moved.');
  assert.equal((await page.history())[0], 'Restore beasts.wolf.hp from Build 1');

  await page.open('Snapshots');
  await page.pick('Review of Build 1', 'Approved');
  await page.fill('Reviewer', 'Production');
  await page.shows(labelled('Review of Build 1'), 'Approved');

  await find(page, 'Save a report…');
  await page.shows(`${DIALOG} ${labelled('Compared with')}`, 'Build 1');
  await page.button('Save…', DIALOG);
  await answerFileDialog('Save the report', join(user.home, 'r.html'));
  await page.lacks(DIALOG);
  assert.match(
    readFileSync(join(user.home, 'r.html'), 'utf8'),
    /Changes since Build 1[^]*Too strong\?[^]*Approved \(Production\)/,
  );
});

test('variants stand side by side, and are exported and applied', async (t) => {
  const { user, page } = await withTarget(t);
  await named(page, 'New variant…', 'Hard');
  await giveValue(page, 'Hard', 'wolf hp', 'beasts.wolf.hp', '70');
  await page.shows('tr[data-name="Wolf bulk"]', 'Wolf bulk at most 50 40 70');
  await page.fill('beasts.wolf.hp in Hard', '45');
  await page.shows('tr[data-name="Wolf bulk"]', 'Wolf bulk at most 50 40 45');

  await page.pick('Menu of Hard', 'Export…');
  await page.button('Export…', DIALOG);
  await answerFileDialog('Export to a file', join(user.home, 'hard.json'));
  await page.lacks(DIALOG);
  assert.match(readFileSync(join(user.home, 'hard.json'), 'utf8'), /"hp": 45/);

  await page.pick('Menu of Hard', 'Apply');
  await page.shows('tr[data-name="Wolf bulk"]', 'Wolf bulk at most 50 45 45');
});

test('read-only mode tries values, stores none, and can keep them as a variant', async (t) => {
  const { page } = await withTarget(t);
  await add(page, 'constant', 'scale');
  await page.fill('Lowest', '0');
  await page.fill('Highest', '4');
  await page.find(labelled('scale slider'));
  await page.open('Overview');
  const path = await page.run(() => document.querySelector('[aria-label="Project menu"]').title);
  const stored = readFileSync(path);

  await find(page, 'Read-only mode, for what-ifs');
  await page.hold('scale', 40);
  await page.letGo();
  await page.shows(BAR, /1 what-if: scale = /);
  await page.control('z');
  await page.shows(BAR, /only tried/);
  await setHp(page, 'wolf', '99');
  await page.button('Row', 'main header');
  await page.shows(labelled('Messages'), /The project is read-only/);
  await page.open('Overview');
  await page.shows(FINDING, /: 99\. That is 49 over/);
  assert.deepEqual(readFileSync(path), stored);

  await page.button('Keep as a variant', BAR);
  await page.fill('Name', 'Big wolf');
  await page.lacks(DIALOG);
  await page.button('Leave', BAR);
  await page.shows(FINDING, /: 40\. The goal/);
  await page.open('Variants');
  await page.shows('tr[data-name="Wolf bulk"]', 'Wolf bulk at most 50 40 99');
});

test('leaving read-only mode or the project asks about the what-ifs', async (t) => {
  const { page } = await withTarget(t);
  await find(page, 'Read-only mode, for what-ifs');
  await setHp(page, 'wolf', '99');
  await page.control('w');
  await page.shows(`${DIALOG} h2`, 'Keep 1 what-if?');
  await page.button('Cancel', DIALOG);
  await page.button('Leave', BAR);
  await page.button('Drop the what-ifs', DIALOG);
  await page.lacks(BAR);
  await page.cellShows('wolf', 'hp', '40');

  await find(page, 'Read-only mode, for what-ifs');
  await setHp(page, 'wolf', '98');
  await page.button('Leave', BAR);
  await page.fill('Name', 'Big wolf');
  await page.lacks(BAR);
  await page.open('Variants');
  await page.shows('tr[data-name="Wolf bulk"]', 'Wolf bulk at most 50 40 98');
});

test('playtest data is marked, and stands beside a target', async (t) => {
  const { user, page } = await withTarget(t);
  await offerFile({ user, page }, 'tests.csv', 'player,felt\nana,30\nbo,55\ncy,70\n');
  await page.button('Import', DIALOG);
  await page.cellShows('ana', 'felt', '30');
  await page.pick('More', 'Mark as playtest data');

  await page.open('Overview');
  await page.click(FINDING);
  await page.pick('Observed in playtests', 'felt in tests');
  await page.find(labelled('Shown as their'));
  await page.open('Overview');
  await page.shows(FINDING, /Playtests show 55 \(the median of 3 observations\): 5 over the goal\.$/);
  await page.shows('[data-card="Wolf bulk"] figure', /Calculated Observed/);

  await page.click(FINDING);
  await page.button('Fit to playtests…');
  await page.click(`${labelled('What may move')} div > button:last-child`);
  await page.find(`${labelled('Find a number')}:focus`);
  await page.type('wolf.hp');
  await page.shows('[role=option]', /beasts\.wolf\.hp/);
  await page.click('[role=option]');
  await page.type(Key.ESCAPE);
  await page.lacks(DIALOG);
  await page.button('Solve', 'main');
  await page.button('Accept');
  await page.open('Overview');
  await page.shows(FINDING, /^Wolf bulk: 55\./);
});

/** A project with a journey, and the import dialog open on a playtest. */
async function journeyWithPlaytest(t, csv) {
  const { user, page } = await emptyProject(t);
  await find(page, 'New journey…');
  await page.button('Create', DIALOG);
  await page.lacks(DIALOG);
  await offerFile({ user, page }, 'tests.csv', csv);
  await page.click(`${DIALOG} ${labelled('Playtest data')}`);
  return page;
}

test('a dated playtest stands on its persona’s timeline, and the persona is fitted to it', async (t) => {
  const page = await journeyWithPlaytest(t, 'player,hours\nana,50\nbo,60\ncy,75\n');
  await page.fill('Played on', '2026-05-01');
  await page.shows(DIALOG, /gains 3 rows, dated 2026-05-01/);
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);

  await add(page, 'target', 'The end');
  await page.fill('Formula', 'journey.hours_to(50)');
  await page.pick('Observed in playtests', 'hours in tests');
  await page.shows('main', /Fit to playtests/);
  await page.open('Overview');
  await page.shows(`${labelled('Milestones')} figure`, /Level 50, observed.*60 h · n = 3/);

  await page.click('[data-finding="The end"]');
  await page.button('Fit to playtests…');
  await page.button('Accept');
  await page.open('personas');
  // 122,500 XP at 100 for two minutes is 40.83 h, which is 68% of 60 h.
  await page.cellShows('casual', 'skill', /^6(7\.[7-9]|8(\.[0-4])?)\d*%$/);
});

test('clock times are shown in hours, with testers who did not finish, and refused beside days', async (t) => {
  const page = await journeyWithPlaytest(t, 'player,time\nana,14:00:00\nbo,15:10:00\ncy,\n');
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);

  await add(page, 'target', 'The end');
  await page.fill('Formula', 'journey.days_to(50)');
  await page.pick('Observed in playtests', 'time in tests');
  await page.shows('main', /tests\.time holds durations, but the target measures calendar days/);
  await page.fill('Formula', 'journey.hours_to(50)');
  await page.open('Overview');
  await page.shows(
    '[data-finding="The end"]',
    /Playtests show 15\.2 h \(the median of all 3 testers, counting 1 who did not get there; converted/,
  );
});

test('observed days are fitted by the length of a session', async (t) => {
  const page = await journeyWithPlaytest(t, 'player,days\nana,100\nbo,128\ncy,150\n');
  await page.button('Import', DIALOG);
  await page.lacks(DIALOG);

  await add(page, 'target', 'The end');
  await page.fill('Formula', 'journey.days_to(50)');
  await page.pick('Observed in playtests', 'days in tests');
  await page.button('Fit to playtests…');
  await page.button('Accept');
  await page.open('personas');
  // 48.04 h in 128 days, at four sessions a week, is 73 sessions of 39.4 minutes.
  await page.cellShows('casual', 'session_minutes', /^(39|40)(\.\d+)?$/);
});

test('another seed is noise, and another rule is not', async (t) => {
  const user = userFor(t);
  const prumo = commandLine(user.home);
  prumo('new', 'game.prumo', '--from', 'starter');
  // A comparison plays the journey again on both sides.
  prumo('set', 'game.prumo', 'journey.runs=10', '`Level 50 in play`.max=100');
  const page = await user.launch(join(user.home, 'game.prumo'));
  await page.shows('[data-finding^="The party"]', /From [\d,]+ simulated runs; likely/);
  await page.shows(`${labelled('Milestones')} p`, /reached by Casual players on day \d+, Regular/);
  await page.shows(labelled('Milestones'), /simulated Regular players [\d.]+ h.* Hero XP estimates [\d.]+ h/);

  await named(page, 'New variant…', 'Luck');
  await giveValue(page, 'Luck', 'boss seed', 'boss_fight.seed', '2');
  await page.pick('Menu of Luck', 'Compare');
  await page.shows('[data-move^="The party"]', /too small to tell at this many runs/);
  await page.find('button', 'Run 4× as many');

  await page.open('Variants');
  await page.pick('Menu of Hard mode', 'Compare');
  await page.shows('[data-move^="The party"]', /Down [\d.]+ points.* No longer holds/);
  await page.find(`${labelled('Scenarios')} [data-move=Wins]`);
});

test('a snapshot is a curve’s baseline, and a pinned curve is on the overview', async (t) => {
  const { page } = await projectWithTable(t);
  await add(page, 'curve', 'xp');
  await named(page, 'Take a snapshot…', 'Build 1');
  await page.fill('Base', '200');
  await page.pick('Compare with', 'Build 1');
  await becomes(() => page.texts(`${labelled('Legend')} li`), ['xp', 'Build 1']);

  await page.click(labelled('Pin to the overview and the report'));
  await page.open('Overview');
  await page.shows('[data-card=XP] p', /^XP goes from 200 at level 1 to /);
  await page.find('[data-card=XP] figure svg');
});

test('Enter waits for the search that is still under way', async (t) => {
  const { page } = await withTarget(t);
  await named(page, 'New variant…', 'Hard');
  await page.click(labelled('Add a value to Hard'));
  await page.shows('[role=listbox][aria-busy=false]', /./);
  // In one go, so that no answer can come in between.
  await page.run(`
    const [search, value] = ['Find a value', 'Value'].map((it) => document.querySelector(\`input[aria-label="\${it}"]\`));
    [search.value, value.value] = ['wolf hp', '70'];
    [search, value].forEach((it) => it.dispatchEvent(new Event('input', { bubbles: true })));
    value.form.requestSubmit();`);
  await page.lacks(DIALOG);
  await page.shows('tr[data-name="Wolf bulk"]', 'Wolf bulk at most 50 40 70');
});
