// The folders of the sidebar. One exists for as long as something is in it.

import type { Item } from '../backend/bindings';
import { CloseIcon, FolderIcon, RenameIcon } from '../design/icons';
import type { MenuItem } from '../design/menu';
import { prompt } from '../design/prompt';
import { reported } from '../design/toasts.svelte';
import { LISTS, PAGE_KINDS, type Thing } from './kinds';
import { project } from './project.svelte';

const items = (): Item[] => PAGE_KINDS.flatMap((kind) => project.outline[LISTS[kind]]);

export function folderNames(): string[] {
  return [...new Set(items().flatMap(({ folder }) => folder ?? []))].sort((a, b) => a.localeCompare(b));
}

/** A table of child rows goes with its parent, unless it has a folder of its own. */
export function folderOf(item: Item): string | null {
  const { tables } = project.outline;
  const line = [item];
  for (let at: Item | undefined = item; at && !at.folder && tables.includes(at);) {
    const parent: string | null = at.parent;
    at = tables.find((table) => table.id === parent && !line.includes(table));
    if (at) line.push(at);
  }
  return line.at(-1)?.folder ?? null;
}

const move = (ids: string[], input: string) =>
  project.apply(ids.map((id) => ({ id, field: 'folder', input })));

export function moveItems({ id, name }: Thing): MenuItem[] {
  const item = items().find((it) => it.id === id);
  if (!item) return [];
  const ask = () =>
    prompt({
      title: `Move ${name} to a new folder`,
      action: 'Move',
      label: 'Folder',
      placeholder: 'Folder’s name',
      accepts: Boolean,
      submit: (folder) => move([id], folder),
    });
  const to = (label: string, folder: string) => ({
    label,
    icon: FolderIcon,
    run: () => reported(move([id], folder)),
  });
  return [
    { label: 'Move to a new folder…', icon: FolderIcon, run: ask, apart: true },
    ...folderNames()
      .filter((it) => it !== folderOf(item))
      .map((it) => to(`Move to ${it}`, it)),
    ...(item.folder ? [to(`Take out of ${item.folder}`, '')] : []),
  ];
}

export function folderMenu(folder: string): MenuItem[] {
  const ids = items().flatMap((it) => (it.folder === folder ? it.id : []));
  const rename = () =>
    prompt({
      title: `Rename ${folder}`,
      action: 'Rename',
      label: 'Folder',
      initial: folder,
      accepts: Boolean,
      submit: (name) => move(ids, name),
    });
  return [
    { label: 'Rename…', icon: RenameIcon, run: rename },
    {
      label: 'Remove the folder',
      help: 'What is in it stays',
      icon: CloseIcon,
      run: () => reported(move(ids, '')),
    },
  ];
}
