<!-- A chart under its finding. One that reads a simulation runs it, and shows the progress. -->
<script lang="ts">
  import type { ChartCard } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { GoIcon } from '../../design/icons';
  import Picture from '../../picture/Picture.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { study } from '../../simulation/study.svelte';
  import StudyStatus from '../../simulation/StudyStatus.svelte';

  let { card }: { card: ChartCard } = $props();

  const { id, title, finding, note, source } = $derived(card);
  const run = study('simulate_card', () => (finding === null ? { id } : null));
</script>

<div class="stack gap-1">
  <div class="row">
    <h3 class="grow clip">{title}</h3>
    <Button small icon={GoIcon} title="Open {title}" onclick={() => navigation.goTo({ id })} />
  </div>
  <p class="grow soft" aria-busy={run.stale}>
    {finding ?? run.value?.finding} <span class="hint">{note}</span>
  </p>
  <div class="picture">
    <Picture {source} height={220} waits={run.stale} />
    {#if run.progress !== null || run.stopped || run.failure}
      <div class="status"><StudyStatus study={run} /></div>
    {/if}
  </div>
</div>

<style>
  .stack {
    height: 100%;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    overflow-wrap: anywhere;
  }
  .picture {
    position: relative;
  }
  .status {
    position: absolute;
    inset: 40% 0 auto;
    width: fit-content;
    max-width: 100%;
    margin: auto;
    padding: 0 var(--space-2);
    border-radius: var(--radius-lg);
    background: var(--surface);
  }
</style>
