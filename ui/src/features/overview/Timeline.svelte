<script lang="ts">
  import type { TimelineView } from '../../backend/bindings';
  import Picture from '../../picture/Picture.svelte';
  import Blocks from '../../report/Blocks.svelte';
  import { Host } from '../../report/host.svelte';

  let { timeline, stale }: { timeline: TimelineView; stale: boolean } = $props();

  const { card, height, times, has_personas } = $derived(timeline);
  let showsTable = $state(false);
</script>

<div class="card" data-card={card.title}>
  <div class="stack">
    <h3>{card.title}</h3>
    <p class="soft" aria-busy={stale}>{card.finding}</p>
    {#each card.note.split('\n') as line, index (index)}<p class="hint" aria-busy={stale}>{line}</p>{/each}
    <Picture source={card.source} {stale} {height} />
  </div>
  {#if has_personas}
    <div class="stack">
      <button class="hint" aria-expanded={showsTable} onclick={() => (showsTable = !showsTable)}>
        {showsTable ? 'Hide' : 'Show'} the times
      </button>
      {#if showsTable}<div aria-busy={stale}><Blocks blocks={[times]} host={new Host()} /></div>{/if}
    </div>
  {/if}
</div>

<style>
  .stack {
    gap: var(--space-1);
    padding: var(--space-2) var(--space-4);
    overflow: auto hidden;
  }
</style>
