<!-- The file's first rows as they would be read, under each column's type. -->
<script lang="ts">
  import type { ColumnType, ImportSample } from '../../backend/bindings';
  import Picker from '../../design/Picker.svelte';
  import { numbers } from '../../lib/numbers';
  import { TYPES } from './importChoices';

  interface Props {
    preview: Omit<ImportSample, 'name'>;
    /** Without it, the types cannot be changed. */
    ontype?: (column: string, type: ColumnType | null) => void;
  }

  let { preview, ontype }: Props = $props();
  const shown = $derived(preview.columns[0]?.cells ?? []);
</script>

<div class="card">
  <table aria-label="First rows">
    <thead>
      <tr>
        {#each preview.columns as column (column.name)}
          <th title={column.formula ? `= ${column.formula}` : column.heading}>
            <p class="row">
              <span class="clip">{column.name}</span>
              {#if preview.key.includes(column.name)}<span class="hint">key</span>{/if}
              {#if column.formula}<span class="hint">computed</span>{/if}
            </p>
            {#if ontype}<Picker
                label="Type of {column.name}"
                options={TYPES}
                value={column.column_type ?? 'skip'}
                onpick={(type) => ontype(column.name, type === 'skip' ? null : type)}
              />{:else}<span class="hint">
                {TYPES.find(({ value }) => value === column.column_type)?.label}
              </span>{/if}
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each shown.keys() as line (line)}
        <tr>
          {#each preview.columns as { name, cells, is_numeric, column_type, formula } (name)}
            <td
              class={['clip', { figure: is_numeric, numeric: is_numeric, out: !column_type, formula }]}
              data-column={name}
            >
              {cells[line]}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>
{#if preview.row_count > shown.length}
  <p class="hint">The first {shown.length} of {numbers.full(preview.row_count)} rows.</p>
{/if}

<style>
  .card {
    flex: none;
    overflow: scroll hidden;
  }
  table {
    min-width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    min-width: 110px;
    max-width: 190px;
    padding: 0 var(--space-2);
    text-align: left;
  }
  th + th,
  td + td {
    border-left: var(--line);
  }
  th {
    padding-block: 6px;
    background: var(--sunken);
    font-weight: normal;
  }
  th p {
    margin-bottom: var(--space-1);
    font-weight: var(--medium);
  }
  th :global(button) {
    width: 100%;
    font-size: var(--text-sm);
  }
  td {
    height: 24px;
    border-top: var(--line);
  }
  .numeric {
    text-align: right;
  }
  .out {
    color: var(--ink-ghost);
  }
  .formula {
    background: var(--computed-wash);
  }
</style>
