// Shortcuts are written as on Linux and Windows: "Ctrl+Shift+Z". On a Mac, Ctrl stands for Command.

export const isMac = navigator.userAgent.includes('Mac');

const SIGNS: Record<string, string> = { BracketLeft: '[', BracketRight: ']' };

/** A letter of another alphabet stands for the Latin one in its place, as it does in other programs. */
function keyOf({ key, code }: KeyboardEvent): string {
  const isForeign = key.length === 1 && key > '~';
  return isForeign ? (SIGNS[code] ?? code.replace(/^Key/, '')) : key;
}

export function pressed(event: KeyboardEvent, shortcut: string): boolean {
  const keys = shortcut.split('+');
  return (
    keyOf(event).toLowerCase() === keys.at(-1)?.toLowerCase() &&
    (isMac ? event.metaKey : event.ctrlKey) === keys.includes('Ctrl') &&
    event.shiftKey === keys.includes('Shift') &&
    event.altKey === keys.includes('Alt')
  );
}

export function shortcutLabel(shortcut: string): string {
  const label = shortcut.replace(/Arrow(?=\w)/, '');
  return isMac ? label.replace('Ctrl+', '⌘').replace('Shift+', '⇧').replace('Alt+', '⌥') : label;
}

/** WebKit opens no menu for these keys by itself, so they right-click what has the focus. */
export function openMenuByKey(event: KeyboardEvent): void {
  if (!['ContextMenu', 'Shift+F10'].some((it) => pressed(event, it)) || !(event.target instanceof Element))
    return;
  event.preventDefault();
  const { left, bottom } = event.target.getBoundingClientRect();
  event.target.dispatchEvent(
    new MouseEvent('contextmenu', { bubbles: true, clientX: left, clientY: bottom }),
  );
}

/** Up and Down move the focus among the visible elements that match `selector`. */
export function stepFocus(event: KeyboardEvent & { currentTarget: HTMLElement }, selector: string): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)].filter(
    (it) => it.offsetParent,
  );
  const index = items.findIndex((item) => item === document.activeElement);
  items.at((index + step) % items.length)?.focus();
}
