import type { ChartKind } from '../backend/bindings';
import { toasts } from '../design/toasts.svelte';
import { navigation } from './navigation.svelte';
import { project } from './project.svelte';

export const CHART_KINDS: { value: ChartKind; label: string; help: string }[] = [
  { value: 'scatter', label: 'Scatter', help: 'A dot for each row' },
  { value: 'line', label: 'Line', help: 'The rows joined from left to right' },
  { value: 'bars', label: 'Bars', help: 'Rows or groups side by side' },
  { value: 'ranking', label: 'Ranking', help: 'Rows in order, the best on top' },
  { value: 'histogram', label: 'Histogram', help: 'How many rows fall in each range' },
  { value: 'cost', label: 'Cost curve', help: 'Which rows cost too much or too little for their stats' },
];

/** Charts the open table, or the open chart's, or else the first, with columns that suit it. */
export async function chartTable() {
  const { tables, charts } = project.outline;
  const open = charts.find(({ id }) => id === navigation.page.id)?.parent ?? navigation.page.id;
  const table = tables.find(({ id }) => id === open) ?? tables[0];
  if (table) return project.edit('shape_chart', { table: table.id });
  toasts.show('info', 'A chart shows the rows of a table. Add or import a table first.');
  return undefined;
}
