// A table's commands that have keys: for the keys themselves, the menus and the list of shortcuts.

import { isMac } from '../../lib/keys';

export const SHORTCUTS = {
  fillDown: { label: 'Fill down', keys: 'Ctrl+D' },
  fillSeries: { label: 'Fill a series', keys: 'Ctrl+Shift+F' },
  bulk: { label: 'Change numbers…', keys: 'Ctrl+M' },
  clear: { label: 'Clear', keys: 'Delete' },
  follow: { label: 'Go to what it names', keys: 'Alt+Enter' },
  insertBelow: { label: 'Insert row below', keys: 'Ctrl+Enter' },
  insertAbove: { label: 'Insert row above', keys: 'Ctrl+Shift+Enter' },
  duplicateRows: { label: 'Duplicate rows', keys: 'Ctrl+Shift+D' },
  deleteRows: { label: 'Delete rows', keys: 'Ctrl+-' },
  moveUp: { label: 'Move up', keys: 'Alt+ArrowUp' },
  moveDown: { label: 'Move down', keys: 'Alt+ArrowDown' },
  moveLeft: { label: 'Move left', keys: 'Alt+ArrowLeft' },
  moveRight: { label: 'Move right', keys: 'Alt+ArrowRight' },
  rowForm: { label: 'Row form', keys: 'F4' },
  columnSettings: { label: 'Column settings', keys: 'Shift+F4' },
  columnMenu: { label: 'Column menu', keys: 'F6' },
  find: { label: 'Find in the table', keys: 'Ctrl+F' },
  // On a Mac, ⌘H hides the window.
  replace: { label: 'Find and replace', keys: isMac ? 'Ctrl+Shift+H' : 'Ctrl+H' },
  filter: { label: 'Filter by a condition', keys: 'Ctrl+Shift+L' },
};

export type Shortcut = keyof typeof SHORTCUTS;
