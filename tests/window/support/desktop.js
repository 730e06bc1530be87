// What WebDriver cannot reach: the native window, its menus and its dialogs.

import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { join } from 'node:path';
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

/** Closes GTK's own dialog with this title. One that is still starting loses keys. */
export async function cancelDialog(title) {
  await focus(`^${title}$`);
  await becomes(() => {
    pressNatively('Escape');
    return windowsTitled(`^${title}$`);
  }, []);
}

/** Builds one of the C programs beside this file in a folder, and gives its path. */
export function compiled(name, folder) {
  const program = join(folder, name);
  const flags = execFileSync('pkg-config', ['--cflags', '--libs', 'gtk+-3.0'], { encoding: 'utf8' });
  execFileSync('cc', [join(import.meta.dirname, `${name}.c`), '-o', program, ...flags.trim().split(' ')]);
  return program;
}

/** Drags a file from another program's window onto Prumo's, and lets go once `isOver` is done. */
export async function dropFile(folder, path, isOver) {
  const source = spawn(compiled('drag-source', folder), [path], { stdio: 'ignore' });
  try {
    xdotool('mousemove', '--window', await focus('^Drag source$'), 100, 100, 'sleep', 0.3, 'mousedown', 1);
    for (const x of [1480, 1450, 1420, 1000, 700, 650]) xdotool('sleep', 0.1, 'mousemove', x, 300);
    await eventually(async () => {
      xdotool('mousemove_relative', 0, 1);
      await isOver();
    });
    xdotool('mouseup', 1);
    // The source hands the path over after the drop.
    await new Promise((resume) => setTimeout(resume, 500));
  } finally {
    xdotool('mouseup', 1);
    source.kill();
    await focusMainWindow();
  }
}
