<!-- A journey's tab, under a line with its controls, how many players are behind it, and the run's progress. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../lib/numbers';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import type { Glimpsed, Journey } from './journey.svelte';

  interface Props {
    of: Journey | Glimpsed<'journey_milestones'>;
    controls: Snippet;
    children: Snippet;
  }

  let { of, controls, children }: Props = $props();

  // An estimate is not out of date, so the status is not told of it.
  const study = $derived({
    value: of.stale ? of.value : undefined,
    failure: of.study.failure,
    progress: of.study.progress,
    stopped: of.study.stopped,
    stop: () => of.study.stop(),
    resume: () => of.study.resume(),
  });
</script>

<div class="sheet">
  <StudyStatus {study}>
    {@render controls()}
    {#if of.value && !of.stale}
      <span class="hint clip" aria-label="Players">
        {of.isEstimate ? 'First estimate, from' : 'From'}
        {count(of.value.players, 'player')}
      </span>
    {/if}
  </StudyStatus>
  <div class="stack body" aria-busy={of.stale}>{@render children()}</div>
</div>

<style>
  .sheet {
    gap: var(--space-3);
    padding-block: var(--space-3);
  }
  .body {
    flex: 1 0 auto;
  }
</style>
