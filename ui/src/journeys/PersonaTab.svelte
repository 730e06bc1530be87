<!-- A tab about one persona's journey. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { JourneyReport } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import type { Journey } from './journey.svelte';
  import Status from './Status.svelte';

  let { journey, children }: { journey: Journey; children: Snippet<[JourneyReport]> } = $props();
  const report = $derived(journey.value);
</script>

<div class="sheet">
  <Status of={journey}>
    {#if report && report.personas.length > 0}
      <span class="heading">Persona</span>
      <div class="stack persona">
        <Picker
          label="Persona"
          options={report.personas}
          value={report.persona ?? ''}
          onpick={(key) => journey.choose(key)}
        />
      </div>
    {/if}
  </Status>
  {#if report}
    <div class="stack body" aria-busy={journey.stale}>
      {#each report.stuck as line (line)}<Notice tone="warn" boxed>{line}</Notice>{/each}
      {@render children(report)}
    </div>
  {/if}
</div>

<style>
  .sheet {
    gap: var(--space-3);
    padding-block: var(--space-3);
  }
  .persona {
    flex: none;
    width: 130px;
  }
  .body {
    flex: 1 0 auto;
  }
</style>
