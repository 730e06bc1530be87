<!-- The line above a journey's tab: its controls, how many players are behind it, and the run's progress. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { count } from '../lib/numbers';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import type { Glimpsed, Journey } from './journey.svelte';

  let { of, children }: { of: Journey | Glimpsed<'journey_milestones'>; children: Snippet } = $props();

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

<StudyStatus {study}>
  {@render children()}
  {#if of.value && !of.stale}
    <span class="hint clip" aria-label="Players">
      {of.isEstimate ? 'First estimate, from' : 'From'}
      {count(of.value.players, 'player')}
    </span>
  {/if}
</StudyStatus>
