// Making, renaming and deleting.

import type { Edited, Input, Place } from '../backend/bindings';
import { call } from '../backend/shell';
import { DeleteIcon, DuplicateIcon, FallIcon, RenameIcon, RiseIcon } from '../design/icons';
import type { MenuItem } from '../design/menu';
import { openOverlay } from '../design/overlay';
import { prompt } from '../design/prompt';
import { reported, toasts } from '../design/toasts.svelte';
import { shortcutLabel } from '../lib/keys';
import { chartTable } from './charts';
import DeleteDialog from './DeleteDialog.svelte';
import { folderOf, moveItems } from './folders';
import { LISTS, PAGE_KINDS, type Thing, type ThingKind } from './kinds';
import { navigation } from './navigation.svelte';
import NewTableDialog from './NewTableDialog.svelte';
import { project } from './project.svelte';

export async function addThing(kind: ThingKind, fields: Record<string, Input> = {}) {
  if (kind === 'table') return openOverlay<object>(NewTableDialog, {});
  await openNew(kind === 'chart' ? chartTable() : project.edit('add', { kind, fields }));
}

/** Opens what an edit made, ready to be named. */
async function openNew(work: Promise<Edited | undefined>) {
  const id = (await reported(work))?.created;
  if (!id) return;
  navigation.goTo({ id });
  navigation.naming = id;
}

/** Moves a thing one place up or down among its like. Undefined if it is already at that end. */
function mover({ kind, id }: Thing, step: -1 | 1) {
  const listed = PAGE_KINDS.find((it) => it === kind);
  if (!listed) return undefined;
  const all = project.outline[LISTS[listed]];
  // A child table stays under its parent.
  const own = all.find((item) => item.id === id);
  if (!own) return undefined;
  const siblings = all.filter(
    (item) => folderOf(item) === folderOf(own) && (kind !== 'table' || item.parent === own.parent),
  );
  const to = siblings.findIndex((item) => item.id === id) + step;
  const after = siblings.filter((item) => item.id !== id)[to - 1]?.id ?? null;
  return siblings[to] && (() => reported(project.edit('move_after', { id, after })));
}

export function renameThing(thing: Thing) {
  prompt({
    title: `Rename ${thing.name}`,
    action: 'Rename',
    label: 'Name',
    initial: thing.name,
    help: thing.kind === 'variant' ? undefined : 'Formulas that use it follow the new name.',
    submit: (name) => project.set(thing.id, 'name', name),
  });
}

/** Asks first only if formulas would break: anything else is one undo away. */
export async function deleteThing(thing: Thing) {
  const users = thing.kind === 'target' ? [] : await reported(call('used_by', { id: thing.id }));
  if (!users) return;

  async function remove() {
    if (!(await reported(project.edit('remove', { ids: [thing.id] })))) return;
    toasts.show('info', `Deleted ${thing.name}. ${shortcutLabel('Ctrl+Z')} brings it back.`);
  }

  await afterAsking(thing, users, remove);
}

/** Lists what uses a thing before it goes. What nothing uses goes at once: it is one undo away. */
export async function afterAsking(
  thing: { kind: string; name: string },
  users: Place[],
  remove: () => Promise<void>,
) {
  const props = { thing, users, remove };
  if (users.length > 0) openOverlay<typeof props>(DeleteDialog, props);
  else await remove();
}

export function thingMenu(thing: Thing): MenuItem[] {
  const [up, down] = [mover(thing, -1), mover(thing, 1)];
  const duplicate = () => openNew(project.edit('duplicate', { id: thing.id }));
  return [
    { label: 'Rename…', icon: RenameIcon, run: () => renameThing(thing) },
    { label: 'Duplicate', icon: DuplicateIcon, run: duplicate },
    ...(up ? [{ label: 'Move up', icon: RiseIcon, run: up }] : []),
    ...(down ? [{ label: 'Move down', icon: FallIcon, run: down }] : []),
    { label: `Delete ${thing.kind}`, icon: DeleteIcon, run: () => deleteThing(thing) },
    ...moveItems(thing),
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
