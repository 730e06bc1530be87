<!-- Above what a study shows: its progress and Stop, that it is out of date, or why it failed.
     Give what it shows `aria-busy={study.stale}`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Command } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import { SimulatingIcon } from '../design/icons';
  import Fault from './Fault.svelte';
  import type { Study } from './study.svelte';

  interface Props {
    study: Pick<Study<Command>, 'failure' | 'progress' | 'stopped' | 'stop' | 'resume'> & { value: unknown };
    /** Controls that share its line, so that nothing moves when a run starts. */
    children?: Snippet;
  }

  let { study, children }: Props = $props();
  const earlier = $derived(study.value === undefined ? '' : 'What is shown is out of date.');
</script>

<div class="row line flex-none">
  {@render children?.()}
  <div class="row grow state soft" role="status" aria-label="Simulation">
    {#if study.stopped}
      <SimulatingIcon /><span class="clip">Stopped. {earlier}</span>
      <Button small onclick={() => study.resume()}>Run</Button>
    {:else if study.progress !== null}
      <span class="clip" title={earlier}>{earlier ? 'Out of date. Simulating…' : 'Simulating…'}</span>
      <progress value={study.progress} aria-label="Simulating"></progress>
      <Button small onclick={() => study.stop()}>Stop</Button>
    {:else if study.failure}
      <span class="clip">{earlier}</span>
    {/if}
  </div>
</div>
{#if study.failure}<Fault failure={study.failure} />{/if}

<style>
  .line {
    min-height: var(--control);
  }
  .state {
    justify-content: flex-end;
    font-size: var(--text-sm);
  }
  progress {
    flex: 0 1 140px;
    width: 140px;
    min-width: 40px;
  }
</style>
