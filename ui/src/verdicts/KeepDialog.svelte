<!-- Makes a target of a number on screen, or of its like in every row. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import Dialog from '../design/Dialog.svelte';
  import Segmented from '../design/Segmented.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';
  import { numbers } from '../lib/numbers';
  import { project } from '../project/project.svelte';
  import type { Keeping } from './keep';

  let { seed, forEveryRow, close }: Keeping & { close: () => void } = $props();

  const { unit, value, band, each_row } = untrack(() => seed);
  const end = (at?: number) => (at === undefined ? '' : numbers.editable(at, { percent: unit === '%' }));

  let scope = $state(untrack(() => (forEveryRow || !seed.formula ? 'rows' : 'one')));
  const subject = $derived(scope === 'rows' && each_row ? each_row : seed);
  let name = $derived(subject.name);
  const ends = $state({ min: end(band?.[0]), max: end(band?.[1]) });
  const disabled = $derived(band !== null && !(ends.min + ends.max).trim());
  let filter = $state('');
  const type = (text: string) => (filter = text);

  async function run() {
    const rows: Record<string, string> = 'table' in subject ? { table: subject.table, filter } : {};
    const fields = { name, unit, formula: subject.formula, ...rows, ...ends };
    await project.edit('add', { kind: 'target', fields });
    close();
  }
</script>

<Dialog title="Keep this in a band" action={{ label: 'Add the target', run, disabled }} {close}>
  {#if each_row && seed.formula}
    <div class="row">
      <Segmented
        label="Applies to"
        options={[
          { value: 'one', label: 'This number' },
          { value: 'rows', label: `Each row of ${each_row.table_name}` },
        ]}
        bind:value={scope}
      />
    </div>
  {/if}
  <p>
    <code>{subject.formula}</code>
    {#if value !== null}<span class="soft">
        is {value}{scope === 'rows' ? ' in this row' : ''}.
      </span>{/if}
  </p>
  {#if band}
    <div class="row">
      {#each [['min', 'At least'], ['max', 'At most']] as const as [key, label] (key)}
        <label class="grow">
          <span class="hint">{label}{unit && ` (${unit})`}</span>
          <input
            class="box figure right"
            aria-label={label}
            placeholder="No limit"
            data-autofocus
            bind:value={ends[key]}
          />
        </label>
      {/each}
    </div>
  {/if}
  {#if 'table' in subject}
    <div>
      <span class="hint">Only rows where (left empty, every row counts)</span>
      <FormulaEditor
        label="Only rows where"
        owner={subject.table}
        isFilter
        value={filter}
        ontype={type}
        oncommit={type}
      />
    </div>
  {/if}
  <label><span class="hint">Name</span><input class="box" aria-label="Name" bind:value={name} /></label>
</Dialog>

<style>
  input {
    width: 100%;
  }
</style>
