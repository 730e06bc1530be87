// File dialogs are answered over the session bus. GTK's own gives no sign of when it is ready for keys.

import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { compiled } from './desktop.js';
import { becomes } from './wait.js';

/** Has GTK ask the portal for files, and for nothing else. */
export const USES_PORTAL = {
  GTK_USE_PORTAL: '1',
  GIO_USE_PROXY_RESOLVER: 'dummy',
  GIO_USE_NETWORK_MONITOR: 'base',
};

let portal;
const said = [];

/** There is one for all windows of a test file. It ends with the file's session bus. */
export async function startPortal(folder) {
  if (portal) return;
  portal = spawn(compiled('file-portal', folder), { stdio: ['pipe', 'pipe', 'ignore'] });
  createInterface(portal.stdout).on('line', (line) => said.push(line));
  await hears('ready');
  for (const handle of [portal, portal.stdin, portal.stdout]) handle.unref();
}

async function hears(line) {
  await becomes(() => said, [line]);
  said.length = 0;
}

/** Chooses a path in the open or save dialog with this title. */
export async function answerFileDialog(title, path) {
  await hears(title);
  portal.stdin.write(`${path}\n`);
}
