<!-- A tab about one persona's journey. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { JourneyReport } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import Frame from './Frame.svelte';
  import type { Journey } from './journey.svelte';

  let { journey, children }: { journey: Journey; children: Snippet<[JourneyReport]> } = $props();
  const report = $derived(journey.value);
</script>

<Frame of={journey}>
  {#snippet controls()}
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
  {/snippet}
  {#if report}
    {#each report.stuck as line (line)}<Notice tone="warn" boxed>{line}</Notice>{/each}
    {@render children(report)}
  {/if}
</Frame>

<style>
  .persona {
    flex: none;
    width: 130px;
  }
</style>
