// Making, renaming and deleting.

import { call } from '../backend/shell';
import { DeleteIcon, RenameIcon } from '../design/icons';
import type { MenuItem } from '../design/menu';
import { openOverlay } from '../design/overlay';
import { reported, toasts } from '../design/toasts.svelte';
import { shortcutLabel } from '../lib/keys';
import DeleteDialog from './DeleteDialog.svelte';
import type { Thing, ThingKind } from './kinds';
import { navigation } from './navigation.svelte';
import { project } from './project.svelte';
import RenameDialog from './RenameDialog.svelte';

export async function addThing(kind: ThingKind) {
  const edited = await reported(project.edit('add', { kind, fields: {} }));
  if (!edited?.created) return;
  navigation.go({ kind, id: edited.created });
  navigation.naming = edited.created;
}

export function renameThing(thing: Thing) {
  openOverlay<{ thing: Thing }>(RenameDialog, { thing });
}

/** Asks first only if formulas would break: anything else is one undo away. */
export async function deleteThing(thing: Thing) {
  const users = thing.kind === 'target' ? [] : await reported(call('used_by', { id: thing.id }));
  if (!users) return;

  async function remove() {
    if (!(await reported(project.edit('remove', { ids: [thing.id] })))) return;
    toasts.show('info', `Deleted ${thing.name}. ${shortcutLabel('Ctrl+Z')} brings it back.`);
  }

  const props = { thing, users, remove };
  if (users.length > 0) openOverlay<typeof props>(DeleteDialog, props);
  else await remove();
}

export function thingMenu(thing: Thing): MenuItem[] {
  return [
    { label: 'Rename…', icon: RenameIcon, run: () => renameThing(thing) },
    { label: `Delete ${thing.kind}`, icon: DeleteIcon, run: () => deleteThing(thing) },
  ];
}

/** An attachment: selects the name of what was just made, in the element's first field. */
export function namesNew(id: string) {
  return (element: HTMLElement) => {
    const field = element.querySelector('input');
    if (navigation.naming !== id || !field) return;
    navigation.naming = null;
    field.focus();
    field.select();
  };
}
