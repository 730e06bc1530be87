<!-- What an import would add, change and remove, in each table, curve and constant. -->
<script lang="ts">
  import type { ImportedItem } from '../../backend/bindings';
  import { numbers } from '../../lib/numbers';
  import { KIND_ICONS } from '../../project/kinds';

  /** `short` leaves room for what is below it. */
  let { items, short = true }: { items: ImportedItem[]; short?: boolean } = $props();

  const isSame = (it: ImportedItem) =>
    !it.is_new && it.added + it.changed + it.removed + it.new_columns.length === 0;
  const same = $derived(items.length > 1 ? items.filter(isSame) : []);

  const COUNTS = { added: 'to add', changed: 'to change', removed: 'to remove', unchanged: 'unchanged' };
  const counts = Object.keys(COUNTS) as (keyof typeof COUNTS)[];
</script>

<div class={['card', { short }]}>
  {#each items.filter((it) => !same.includes(it)) as item, index (index)}
    {const Glyph = $derived(KIND_ICONS[item.kind])}
    <div class="item-counts">
      <p class="row">
        <Glyph /><strong class="clip">{item.name}</strong>
        <span class="hint grow">
          {item.is_new ? 'New' : isSame(item) ? 'Unchanged' : 'Updated'}
          {item.kind}
        </span>
        {#each item.is_new ? counts.slice(0, 1) : counts as key (key)}
          <span class={['count', { none: item[key] === 0, lost: key === 'removed' }]}>
            <strong class="figure" data-count={key}>{numbers.full(item[key])}</strong>
            {COUNTS[key]}
          </span>
        {/each}
      </p>
      {#if !item.is_new && item.new_columns.length > 0}
        <p><span class="hint">New columns</span> <code>{item.new_columns.join(', ')}</code></p>
      {/if}
    </div>
  {/each}
  {#if same.length > 0}
    <p class="item-counts soft">Unchanged: {same.map(({ name }) => name).join(', ')}.</p>
  {/if}
</div>

<style>
  .card {
    flex: none;
  }
  .short {
    /* A whole game is dozens of things, and the notes below must stay in sight. */
    max-height: 280px;
    overflow-y: auto;
  }
  .item-counts {
    padding: var(--space-2) var(--space-3);
  }
  .hint,
  .count {
    white-space: nowrap;
  }
  .count {
    margin-left: var(--space-2);
  }
  .lost {
    color: var(--bad);
  }
  .none {
    color: var(--ink-faint);
  }
</style>
