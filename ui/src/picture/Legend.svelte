<script lang="ts">
  import type { LegendEntry } from '../backend/bindings';
  import Swatch from './Swatch.svelte';

  let { entries, wrap = false }: { entries: LegendEntry[]; wrap?: boolean } = $props();
</script>

<ul aria-label="Legend" class={{ wrap }}>
  {#each entries.filter(({ name }) => name) as entry, index (index)}
    <li class="row"><Swatch {entry} /><span class="clip">{entry.name}</span></li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    gap: 0 var(--space-3);
    color: var(--ink-soft);
    font-size: var(--text-sm);
  }
  li {
    gap: 6px;
    max-width: 200px;
  }
</style>
