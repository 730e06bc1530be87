// What is done with one cell, in the grid and in the row form alike.

import type { ColumnView, Input } from '../../backend/bindings';
import { call } from '../../backend/shell';
import { reported, toasts } from '../../design/toasts.svelte';
import { likeliest, type Choices } from '../../grid/choices.svelte';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import { plainView } from './look';
import { TYPES } from './types';

export function keptLabels({ labels }: ColumnView) {
  return labels.map((name) => ({ old: name, name }));
}

export function choicesOf(column: ColumnView): Choices {
  return async (text) => {
    const choices = await call('choices', { column: column.id, text });
    const name = text.trim();
    const isKnown = name === '' || choices.some(({ value }) => value.toLowerCase() === name.toLowerCase());
    if (column.column_type !== 'enum' || isKnown) return choices;
    const labels = [...keptLabels(column), { old: null, name }];
    const make = () => reported(project.edit('set_labels', { column: column.id, labels }));
    return [...choices, { value: name, detail: 'New label', make }];
  };
}

/** The start of a label, key or curve stands for the whole. Text that matches none is kept, as a problem. */
export async function completed(column: ColumnView | null, input: Input): Promise<Input> {
  if (!column || !TYPES[column.column_type].picked || typeof input !== 'string') return input;
  await project.stored();
  const choices = await call('choices', { column: column.id, text: input });
  return choices[likeliest(choices, input)]?.value ?? input;
}

/** Goes to the row or the curve that a cell names. */
export async function follow({ column_type, references }: ColumnView, key: string) {
  if (column_type === 'curve') {
    const curve = project.outline.curves.find(({ name }) => name === key);
    if (curve) return navigation.goTo({ id: curve.id });
  } else if (references) {
    const row = await reported(call('locate', { view: plainView(references), row: { key } }));
    if (row != null) return navigation.goTo({ id: references, row });
  }
  toasts.show('warn', `There is no ${key} to go to.`);
}
