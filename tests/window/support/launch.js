import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Capabilities, WebDriver } from 'selenium-webdriver';
import http from 'selenium-webdriver/http/index.js';
import { findFreePort } from 'selenium-webdriver/net/portprober.js';
import { resizeWindow, windowsTitled } from './desktop.js';
import { Page } from './page.js';
import { startPortal, USES_PORTAL } from './portal.js';
import { becomes, eventually } from './wait.js';

export function binary(profile = 'debug') {
  const built = join(import.meta.dirname, '../../../target', profile, 'prumo-desktop');
  const path = resolve(process.env.PRUMO_DESKTOP ?? built);
  if (!existsSync(path)) throw new Error(`${path} is missing: build it, or set PRUMO_DESKTOP`);
  return path;
}

/** Runs the command line that was built with the window, in a folder that is also its home. */
export function commandLine(home) {
  const options = { cwd: home, env: { PATH: process.env.PATH, HOME: home }, encoding: 'utf8', stdio: 'pipe' };
  return (...args) => execFileSync(join(dirname(binary()), 'prumo'), args, options);
}

/** A user of their own: a home folder, and the windows that they open. `leave` removes both. */
export class User {
  home = mkdtempSync(join(tmpdir(), 'prumo-window-'));
  #stop = async () => {};

  constructor({ program = binary(), language = 'en_US', explains = true, portal = true } = {}) {
    this.portal = portal ? USES_PORTAL : { GTK_USE_PORTAL: '0' };
    this.explains = explains;
    this.program = program;
    this.locale = `${language}.UTF-8`;
    // The webview needs only the locale's name, so the C locale stands in for one that may not be installed.
    symlinkSync('/usr/lib/locale/C.utf8', join(this.home, this.locale));
  }

  get #environment() {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(XDG_.*_HOME|LC_.*|LANGUAGE|PRUMO_BACKUPS)$/.test(name),
    );
    const own = { HOME: this.home, LANG: this.locale, LOCPATH: this.home, GSETTINGS_BACKEND: 'memory' };
    return { ...Object.fromEntries(inherited), ...own, ...this.portal, TAURI_WEBVIEW_AUTOMATION: 'true' };
  }

  /** Opens the window at its smallest supported size, after ending the one before. */
  async launch(...args) {
    await this.#stop();
    await startPortal(this.home);
    const port = await findFreePort('127.0.0.1');
    // In a process group of its own, so that the window ends with it.
    const server = spawn('WebKitWebDriver', [`--port=${port}`], {
      env: this.#environment,
      stdio: 'ignore',
      detached: true,
    });
    const exited = once(server, 'exit');
    this.#stop = async () => {
      this.#stop = async () => {};
      process.kill(-server.pid, 'SIGKILL');
      await exited;
      await becomes(() => windowsTitled('Prumo$'), []);
    };

    const address = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${address}/status`));
    const launchedAt = Date.now();
    const capabilities = new Capabilities({ 'webkitgtk:browserOptions': { binary: this.program, args } });
    const driver = WebDriver.createSession(new http.Executor(new http.HttpClient(address)), capabilities);
    const page = new Page(await driver, launchedAt);
    await page.find('main');
    await resizeWindow(1280, 720);
    await becomes(() => page.run(() => innerWidth), 1280);
    // Most tests read the history, which is in that panel.
    if (this.explains && (await page.run(() => !localStorage.getItem('inspector')))) await page.control('j');
    return page;
  }

  async leave() {
    await this.#stop();
    rmSync(this.home, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A user who leaves when the test ends. */
export function userFor(test, options) {
  const user = new User(options);
  test.after(() => user.leave());
  return user;
}
