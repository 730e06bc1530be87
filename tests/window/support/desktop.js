// What WebDriver cannot reach: the native window, its menus and its dialogs.

import { execFileSync, spawnSync } from 'node:child_process';
import { becomes, eventually } from './wait.js';

const xdotool = (...args) =>
  execFileSync('xdotool', args.map(String), { encoding: 'utf8', stdio: 'pipe' }).trim();

export function windowsTitled(pattern) {
  const found = spawnSync('xdotool', ['search', '--onlyvisible', '--name', pattern], { encoding: 'utf8' });
  return found.stdout.split('\n').filter(Boolean);
}

/** There is no window manager to give a window the focus. */
function focus(pattern) {
  return eventually(() => {
    const [id] = windowsTitled(pattern);
    if (!id) throw new Error(`no window is titled ${pattern}`);
    xdotool('windowfocus', '--sync', id);
    return id;
  });
}

export const focusMainWindow = () => focus('Prumo$');

export async function windowTitle() {
  return xdotool('getwindowname', await focusMainWindow());
}

export async function resizeWindow(width, height) {
  const id = await focusMainWindow();
  xdotool('windowmove', id, 0, 0, 'windowsize', id, width, height);
}

/** Presses keys as the keyboard does, so that the menus see them too. */
export function pressNatively(...keys) {
  xdotool('key', ...keys);
}

/** Holds a key down, so that it repeats, until `during` is done. */
export async function holdNatively(key, during) {
  xdotool('keydown', key);
  try {
    await during();
  } finally {
    xdotool('keyup', key);
  }
}

/** Types a path into the open or save dialog with this title, and confirms it. */
export async function answerFileDialog(title, path) {
  await focus(`^${title}$`);
  pressNatively('ctrl+l', 'ctrl+a');
  xdotool('type', '--delay', 15, path);
  // GTK ignores Return until it has looked the path up, and gives no sign of when that is.
  await becomes(() => {
    const open = windowsTitled(`^${title}$`);
    if (open.length > 0) pressNatively('Return');
    return open;
  }, []);
  await focusMainWindow();
}
