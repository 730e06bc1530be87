<!-- The current cell: its column's formula if it has one, or else what was typed in it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../design/Button.svelte';
  import { ResetIcon } from '../design/icons';
  import { reported } from '../design/toasts.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';
  import { project } from '../project/project.svelte';
  import CellInput from './CellInput.svelte';
  import type { Sheet } from './sheet.svelte';

  let { sheet, children }: { sheet: Sheet; children: Snippet } = $props();

  const { row, slot } = $derived(sheet);
  const address = $derived([row?.key, slot?.name].filter(Boolean).join('.'));
</script>

<div class="bar" role="group" aria-label="Formula bar">
  <code class="clip" title={address}>{address}</code>
  <!-- Unlike `#key`, these leave a field that is being torn down its own cell, for a last edit to reach. -->
  {#each slot?.formula != null ? [slot] : [] as { id, formula, index } (id)}
    <FormulaEditor
      quiet
      label="Formula of the column"
      owner={id}
      value={formula ?? ''}
      oncommit={(text) => reported(project.set(id, 'formula', text))}
    />
    {#if row?.cells[index]?.overridden}
      <Button
        icon={ResetIcon}
        title="This cell is set by hand"
        onclick={() => sheet.edit(sheet.cursor, null)}
      >
        Reset to formula
      </Button>
    {/if}
  {:else}
    {#each row && slot?.column_type !== 'children' ? [{ row, column: slot }] : [] as at (`${at.row.id} ${at.column?.id}`)}
      <CellInput quiet label="Value of the cell" {...at} />
    {:else}
      <span class="grow"></span>
    {/each}
  {/each}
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
  code {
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
