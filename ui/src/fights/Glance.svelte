<!-- The outcome in a few words, so that it stays in sight while the rules are edited. -->
<script lang="ts">
  import type { Thing } from '../project/kinds';
  import { readingText } from '../scenarios/readings';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';

  let { thing }: { thing: Thing } = $props();

  const SHOWN = ['win_rate', 'seconds', 'hp_left'];
  const readings = study('scenario_readings', () => ({ id: thing.id }));
</script>

<div class="glance">
  <StudyStatus study={readings}>
    <dl class="row" aria-label="Outcome" aria-busy={readings.stale}>
      {#each readings.value?.filter(({ name }) => SHOWN.includes(name)) ?? [] as reading (reading.name)}
        <dt class="soft figure">{reading.label}</dt>
        <dd class="figure" data-reading={reading.name}>{readingText(reading)}</dd>
      {/each}
    </dl>
  </StudyStatus>
</div>

<style>
  .glance {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
    padding: var(--space-1) max(var(--space-5), 50% - 480px);
    border-bottom: var(--line);
    background: var(--sunken);
  }
  dl {
    flex: none;
  }
  dd {
    margin-right: var(--space-2);
    font-weight: var(--bold);
  }
</style>
