<script lang="ts">
  import type { ChartKind } from '../../backend/bindings';
  import Picker from '../../design/Picker.svelte';
  import { reported } from '../../design/toasts.svelte';
  import Field from '../../forms/Field.svelte';
  import { CHART_KINDS } from '../../project/charts';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Channel from './Channel.svelte';

  let { id }: { id: string } = $props();

  const settings = query('chart_settings', () => ({ id }));
  const form = query('form', () => ({ id }));
  const tables = $derived(project.outline.tables.map(({ id, name }) => ({ value: id, label: name })));

  const shape = (table: string, kind: ChartKind) =>
    reported(project.edit('shape_chart', { id, table, kind }));
</script>

<section class="stack scrolls" aria-label="Chart settings">
  {#if settings.value}
    {const { table, kind, channels } = $derived(settings.value)}
    <div class="pair">
      <span class="field-label">Table</span>
      <Picker label="Table" options={tables} value={table ?? ''} onpick={(next) => shape(next, kind)} />
      {#if table}
        <span class="field-label">Kind</span>
        <Picker label="Kind" options={CHART_KINDS} value={kind} onpick={(next) => shape(table, next)} />
      {/if}
    </div>
    {#each channels as channel (`${kind} ${channel.key}`)}<Channel {id} {channel} />{/each}
    {#each form.value?.sections.flatMap(({ fields }) => fields) ?? [] as field (field.key)}
      <Field {id} {field} layout="panel" />
    {/each}
  {/if}
</section>

<style>
  section {
    gap: 10px;
    padding: var(--space-3) var(--space-4);
    border-right: var(--line);
  }
  section > :global(*) {
    flex: none;
  }
  .pair {
    display: grid;
    grid-template-columns: 40px minmax(0, 1fr);
    align-items: center;
    gap: var(--space-2);
  }
</style>
