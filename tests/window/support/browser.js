// A real browser, for the files that Prumo writes to be read elsewhere.

import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import chrome from 'selenium-webdriver/chrome.js';

const FLAGS = [
  '--headless',
  '--disable-gpu',
  '--disable-dev-shm-usage',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

function onPath(program) {
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, program));
  const found = paths.find((path) => existsSync(path));
  if (!found) throw new Error(`${program} is missing. On Debian: apt-get install chromium chromium-driver`);
  return found;
}

/** Chromium with an empty profile, and a folder for the test's files. Both go when the test ends. */
export async function browserFor(test) {
  const folder = mkdtempSync(join(tmpdir(), 'prumo-browser-'));
  const options = new chrome.Options()
    .setChromeBinaryPath(onPath('chromium'))
    .addArguments(...FLAGS, `--user-data-dir=${join(folder, 'profile')}`)
    .setLoggingPrefs({ browser: 'ALL', performance: 'ALL' });
  // Its sandbox refuses to start as root.
  if (process.getuid?.() === 0) options.addArguments('--no-sandbox');
  const driver = chrome.Driver.createSession(
    options,
    new chrome.ServiceBuilder(onPath('chromedriver')).build(),
  );
  test.after(async () => {
    await driver.quit();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  await driver.getSession();
  return { driver, folder };
}

/** Opens a page, and gives the address of everything that was requested for it. */
export async function load(driver, address) {
  await driver.get(address);
  const entries = await driver.manage().logs().get('performance');
  return entries
    .map(({ message }) => JSON.parse(message).message)
    .filter(({ method, params }) => method === 'Network.requestWillBeSent' && params.documentURL === address)
    .map(({ params }) => params.request.url);
}
