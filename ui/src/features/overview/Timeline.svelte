<script lang="ts">
  import type { TimelineView } from '../../backend/bindings';
  import Picture from '../../picture/Picture.svelte';

  let { timeline, stale }: { timeline: TimelineView; stale: boolean } = $props();

  const { card, personas, milestones } = $derived(timeline);
  let showsTable = $state(false);
</script>

<div class="card" data-card={card.title}>
  <div class="stack">
    <h3>{card.title}</h3>
    <p class="soft" aria-busy={stale}>{card.finding}</p>
    {#each card.note.split('\n') as line, index (index)}<p class="hint" aria-busy={stale}>{line}</p>{/each}
    <Picture source={card.source} {stale} height={64 + milestones.length * (personas.length > 1 ? 34 : 24)} />
  </div>
  <!-- The chart itself gives one persona's times. -->
  {#if personas.length > 1}<div class="stack">
      <button class="hint" aria-expanded={showsTable} onclick={() => (showsTable = !showsTable)}>
        {showsTable ? 'Hide' : 'Show'} the times
      </button>
      {#if showsTable}
        <table class="figure" aria-busy={stale}>
          <thead>
            <tr class="hint">
              <th>Milestone</th>{#each personas as persona, at (at)}<td>{persona}</td>{/each}
            </tr>
          </thead>
          <tbody>
            {#each milestones as { name, times }, index (index)}
              <tr>
                <th>{name}</th>{#each times as time, at (at)}<td>{time}</td>{/each}
              </tr>
            {/each}
          </tbody>
        </table>
      {/if}
    </div>{/if}
</div>

<style>
  .stack {
    gap: var(--space-1);
    padding: var(--space-2) var(--space-4);
    overflow: auto hidden;
  }
  th {
    font-weight: inherit;
    text-align: left;
  }
  td {
    padding: 2px 0 2px var(--space-3);
    text-align: right;
  }
</style>
