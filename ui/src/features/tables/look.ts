// How a table is looked at. The window keeps this, and the project never holds it.

import type { NameInView, Only, Sort, View } from '../../backend/bindings';
import { Stored } from '../../lib/stored.svelte';
import { project } from '../../project/project.svelte';

export interface Look {
  sort: Sort[];
  filter: string;
  only: Only[];
  group_by: string | null;
  collapsed: string[];
  /** What the names in the filters meant, so that they follow renames. */
  named?: NameInView[];
  widths: Record<string, number>;
  frozen: number;
  hidden: string[];
  heat: string[];
}

export const UNFILTERED = { filter: '', only: [], collapsed: [] };
export const IN_ORDER = { ...UNFILTERED, sort: [], group_by: null };
const PLAIN: Look = { ...IN_ORDER, widths: {}, frozen: 1, hidden: [], heat: [] };

export function storedLook(table: string, isUnderParent: boolean): Stored<Look> {
  return new Stored(
    `table ${table}${isUnderParent ? ' under a parent' : ''} of ${project.outline.path}`,
    PLAIN,
  );
}

export function plainView(table: string): View {
  return { table, ...IN_ORDER, parent: null, named: [], held: null };
}

export function toggled(list: string[], item: string): string[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}
