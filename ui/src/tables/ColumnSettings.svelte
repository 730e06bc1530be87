<script lang="ts">
  import type { ColumnType, ColumnView, Field as FieldView } from '../backend/bindings';
  import { call } from '../backend/shell';
  import { openOverlay } from '../design/overlay';
  import { reported } from '../design/toasts.svelte';
  import Field from '../forms/Field.svelte';
  import ThingForm from '../forms/ThingForm.svelte';
  import { project } from '../project/project.svelte';
  import Labels from './Labels.svelte';
  import TypeDialog from './TypeDialog.svelte';

  let { table, column }: { table: string; column: ColumnView } = $props();

  /** Asks first, unless the column is empty and nothing else would come of it. */
  async function changeType({ control }: FieldView, type: string) {
    const { id, name, column_type } = column;
    if (type === column_type || control.type !== 'choice') return;
    const preview = await reported(call('preview_type', { column: id, column_type: type as ColumnType }));
    if (!preview) return;
    const apply = () => reported(project.set(id, 'type', type));
    if (preview.converted + preview.failing + preview.notes.length === 0) return apply();
    const label = control.options.find(({ value }) => value === type)?.label;
    const props = { title: `Change ${name} to “${label}”?`, preview, apply };
    openOverlay<typeof props>(TypeDialog, props);
  }
</script>

{#snippet type(field: FieldView)}
  <Field id={column.id} {field} onpick={(value) => changeType(field, value)} />
{/snippet}
{#snippet labels()}<Labels {table} {column} />{/snippet}

<ThingForm id={column.id} own={{ type, labels }} />
