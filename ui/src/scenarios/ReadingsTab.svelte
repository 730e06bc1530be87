<!-- The results of an engine that has no tab of its own for them. -->
<script lang="ts">
  import type { TabProps } from './engines';
  import Readings from './Readings.svelte';
  import { study } from './study.svelte';
  import StudyStatus from './StudyStatus.svelte';

  let { thing }: TabProps = $props();
  const readings = study('scenario_readings', () => ({ id: thing.id }));
</script>

<div class="sheet">
  <StudyStatus study={readings} />
  {#if readings.value}<div aria-busy={readings.stale}><Readings readings={readings.value} /></div>{/if}
</div>
