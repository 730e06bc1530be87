<!-- The current cell: what was typed in it, or else its column's formula. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../design/Button.svelte';
  import { ResetIcon } from '../../design/icons';
  import { reported } from '../../design/toasts.svelte';
  import FormulaEditor from '../../formula/FormulaEditor.svelte';
  import { project } from '../../project/project.svelte';
  import CellInput from './CellInput.svelte';
  import type { Sheet } from './sheet.svelte';

  let { sheet, children }: { sheet: Sheet; children: Snippet } = $props();

  const { row, slot } = $derived(sheet);
  const isOverridden = $derived(!!slot && !!row?.cells[slot.index]?.overridden);
  const computed = $derived(slot?.formula != null && !isOverridden ? slot : undefined);
  const address = $derived([!computed && row?.key, slot?.name].filter(Boolean).join('.'));
</script>

<div class="bar" role="group" aria-label="Formula bar">
  <span class="row address" title={computed ? `The formula of every row of ${address}` : address}>
    <code class="clip">{address}</code>
    {#if computed}<span class="hint flex-none">all rows</span>{/if}
  </span>
  <!-- Unlike `#key`, these leave a field that is being torn down its own cell, for a last edit to reach. -->
  {#each computed ? [computed] : [] as { id, formula } (id)}
    <FormulaEditor
      quiet
      label="Formula of the column"
      owner={id}
      value={formula ?? ''}
      oncommit={(text) => reported(project.set(id, 'formula', text))}
    />
  {:else}
    {#each row && slot?.column_type !== 'children' ? [{ row, column: slot }] : [] as at (`${at.row.id} ${at.column?.id}`)}
      <CellInput quiet label="Value of the cell" {...at} />
    {:else}
      <span class="grow"></span>
    {/each}
  {/each}
  {#if isOverridden}
    <Button
      icon={ResetIcon}
      title="Set by hand. The column's formula is {slot?.formula}"
      onclick={() => sheet.edit(sheet.cursor, null)}
    >
      Reset to formula
    </Button>
  {/if}
  <div class="tools">{@render children()}</div>
</div>

<style>
  .bar {
    display: flex;
    align-items: flex-start;
    gap: var(--space-2);
    padding: 6px var(--space-2) 6px var(--space-4);
    border-bottom: var(--line);
  }
  .address {
    flex: none;
    width: 152px;
    color: var(--ink-soft);
    line-height: var(--control);
  }
  .tools {
    display: flex;
    gap: 2px;
  }
</style>
