<!-- Each number that would change, old and new. -->
<script lang="ts">
  import type { ProposedValue } from '../../backend/bindings';
  import { ArrowIcon } from '../../design/icons';
  import { count, numbers } from '../../lib/numbers';

  let { values }: { values: ProposedValue[] } = $props();

  const MOST_LISTED = 500;
</script>

<ul class="card scrolls flex-none" aria-label="Values">
  {#each values.slice(0, MOST_LISTED) as value (value.label)}
    <li data-value={value.label}>
      <span class="clip" title={value.label}>{value.label}</span>
      <span class="figure soft right">{value.old === null ? 'blank' : numbers.full(value.old, value)}</span>
      <ArrowIcon color="var(--ink-faint)" aria-label="to" />
      <strong class="figure medium right">{numbers.full(value.new, value)}</strong>
      <span class="figure hint right">
        {value.change}
      </span>
    </li>
  {/each}
  {#if values.length > MOST_LISTED}<li class="hint">
      and {count(values.length - MOST_LISTED, 'more value')}
    </li>{/if}
</ul>

<style>
  ul {
    max-height: 226px;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto 15px minmax(56px, auto) 60px;
    align-items: center;
    gap: var(--space-2);
    height: 30px;
    padding: 0 var(--space-3);
  }
</style>
