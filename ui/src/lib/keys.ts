// Shortcuts are written as on Linux and Windows: "Ctrl+Shift+Z". On a Mac, Ctrl stands for Command.

const isMac = navigator.userAgent.includes('Mac');

export function pressed(event: KeyboardEvent, shortcut: string): boolean {
  const keys = shortcut.split('+');
  return (
    event.key.toLowerCase() === keys.at(-1)?.toLowerCase() &&
    (isMac ? event.metaKey : event.ctrlKey) === keys.includes('Ctrl') &&
    event.shiftKey === keys.includes('Shift') &&
    event.altKey === keys.includes('Alt')
  );
}

export function shortcutLabel(shortcut: string): string {
  const label = shortcut.replace(/Arrow(?=\w)/, '');
  return isMac ? label.replace('Ctrl+', '⌘').replace('Shift+', '⇧').replace('Alt+', '⌥') : label;
}

/** Up and Down move the focus among the elements that match `selector`. */
export function stepFocus(event: KeyboardEvent & { currentTarget: HTMLElement }, selector: string): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(selector)];
  const index = items.findIndex((item) => item === document.activeElement);
  items.at((index + step) % items.length)?.focus();
}
