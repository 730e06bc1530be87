<!-- The current cell: its column's formula if it has one, or else its text. -->
<script lang="ts">
  import type { Input, RowView } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { ResetIcon } from '../design/icons';
  import TextInput from '../design/TextInput.svelte';
  import { reported } from '../design/toasts.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';
  import { project } from '../project/project.svelte';
  import { gridCell, type Slot } from './layout';

  let { row, slot }: { row: RowView; slot: Slot } = $props();

  const cell = $derived(gridCell(row, slot));
  const address = $derived(slot ? `${row.key}.${slot.name}` : row.key);

  async function store(input: Input) {
    return (await reported(project.set(row.id, slot?.id ?? 'name', input))) !== undefined;
  }
</script>

<div class="bar" role="group" aria-label="Formula bar">
  <code class="clip" title={address}>{address}</code>
  {#if slot?.formula != null}
    {#key slot.id}
      <FormulaEditor
        quiet
        label="Formula of the column"
        owner={slot.id}
        value={slot.formula}
        oncommit={(text) => reported(project.set(slot.id, 'formula', text))}
      />
    {/key}
    {#if cell?.overridden}
      <Button icon={ResetIcon} title="This cell is set by hand" onclick={() => store(null)}>
        Reset to formula
      </Button>
    {/if}
  {:else}
    {#key address}
      <div class="grow">
        <TextInput
          label="Value of the cell"
          value={cell?.text ?? ''}
          oncommit={(text) => store(text || null)}
        />
      </div>
    {/key}
  {/if}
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
    width: 168px;
    color: var(--ink-soft);
    line-height: var(--control);
  }
</style>
