<script lang="ts">
  import type { ColumnType, ColumnView, Field as FieldView } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import { openOverlay } from '../../design/overlay';
  import { reported } from '../../design/toasts.svelte';
  import Field from '../../forms/Field.svelte';
  import ThingForm from '../../forms/ThingForm.svelte';
  import { project } from '../../project/project.svelte';
  import FormulaDialog from './FormulaDialog.svelte';
  import Labels from './Labels.svelte';
  import TypeDialog from './TypeDialog.svelte';

  let { table, column }: { table: string; column: ColumnView } = $props();

  /** Asks first, unless the column is empty and nothing else would come of it. */
  async function changeType({ control }: FieldView, type: string) {
    const { id, name, column_type } = column;
    if (type === column_type || control.type !== 'choice') return;
    const change = { column: id, column_type: type as ColumnType, as_points: false };
    const preview = await reported(call('preview_type', change));
    if (!preview) return;
    const apply = (as_points = false) => reported(project.edit('change_type', { ...change, as_points }));
    if (preview.converted + preview.failing + preview.notes.length === 0) return apply();
    const label = control.options.find(({ value }) => value === type)?.label;
    const props = { title: `Change ${name} to “${label}”?`, preview, apply };
    openOverlay<typeof props>(TypeDialog, props);
  }

  /** Raised to take a formula that was not stored out of its field. */
  let cancelled = $state(0);

  /** A first formula asks what becomes of the values that were typed. */
  async function changeFormula(formula: string) {
    const { id, name } = column;
    if (column.formula !== null || !formula.trim()) return project.set(id, 'formula', formula);
    await project.stored();
    const first = { column: id, formula, keeps_values: false };
    const preview = await call('preview_formula', first);
    const apply = (keeps_values: boolean) => project.edit('set_first_formula', { ...first, keeps_values });
    if (preview.typed === 0) return apply(false);
    const props = { name, preview, apply, oncancel: () => (cancelled += 1) };
    openOverlay<typeof props>(FormulaDialog, props);
  }
</script>

{#snippet type(field: FieldView)}
  <Field id={column.id} {field} onpick={(value) => changeType(field, value)} />
{/snippet}
{#snippet formula(field: FieldView)}
  {#key cancelled}
    <Field id={column.id} {field} onpick={(text) => reported(project.prepare(changeFormula(text)))} />
  {/key}
{/snippet}
{#snippet labels()}<Labels {table} {column} />{/snippet}

<ThingForm id={column.id} own={{ type, formula, labels }} />
