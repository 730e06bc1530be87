<script lang="ts">
  import type { ImportedItem } from '../backend/bindings';
  import { numbers } from '../lib/numbers';
  import { KIND_ICONS } from '../project/kinds';

  let { item }: { item: ImportedItem } = $props();

  const Glyph = $derived(KIND_ICONS[item.kind]);
  const unit = $derived(item.kind === 'curve' ? 'Levels' : 'Rows');
  const counts = $derived(['added', 'changed', 'unchanged'] as const);
</script>

<div class="card">
  <p class="row">
    <Glyph /><strong class="clip">{item.name}</strong>
    <span class="hint">{item.is_new ? `A new ${item.kind}` : `Updates the ${item.kind} of this name`}</span>
  </p>
  {#if item.kind === 'table' || item.kind === 'curve'}
    <dl>
      {#each counts as key (key)}
        <div>
          <dt class="hint">{unit} {key}</dt>
          <dd class="figure" data-count={key}>{numbers.full(item[key])}</dd>
        </div>
      {/each}
    </dl>
  {/if}
  {#if item.new_columns.length > 0}
    <p><span class="hint">New columns</span> <code>{item.new_columns.join(', ')}</code></p>
  {/if}
</div>

<style>
  .card > * {
    padding: 10px var(--space-3);
  }
  dl {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
  }
  dd {
    font-size: var(--text-lg);
    font-weight: var(--bold);
  }
</style>
