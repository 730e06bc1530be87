<!-- What moves a target, from a job that may still be running. -->
<script lang="ts">
  import type { Tunable } from '../../backend/bindings';
  import Notice from '../../design/Notice.svelte';
  import { count } from '../../lib/numbers';
  import Picture from '../../picture/Picture.svelte';
  import Progress from '../../project/Progress.svelte';
  import type { Search } from './search.svelte';

  /** `hint` says what a click on a bar does. */
  let { job, hint, onpick }: { job: Search<'influences'>; hint: string; onpick: (input: Tunable) => void } =
    $props();

  const ROW = 24;
  const AXIS = 56;
  const MOST_IDLE = 12;

  const soFar = $derived(job.progress?.so_far);
  const influences = $derived(soFar?.type === 'influences' ? soFar.influences : job.value);

  function pick(item = -1) {
    const input = influences?.inputs[Math.floor(item / 2)];
    if (input) onpick(input);
  }
</script>

{#if job.failure}<Notice>{job.failure}</Notice>{/if}
{#if influences}
  {const { inputs, idle, left_out, value, picture, drawn } = $derived(influences)}
  {#if value === null}
    <p class="soft">It has no value now, so there is nothing to compare with.</p>
  {:else if inputs.length > 0}
    <Picture
      source={{ type: 'kept', id: picture.id }}
      height={drawn * ROW + AXIS}
      stale={job.isOutdated && !soFar}
      onpick={pick}
    />
  {:else if idle.length === 0 && !job.progress}
    <p class="soft">
      It depends on no typed-in number. To tune dice, a range or a number inside a formula, multiply it by a
      constant there.
    </p>
  {/if}
  <p class="hint">
    {#if inputs.length > 0}{hint}{/if}
    {#if inputs.length > drawn}{count(inputs.length - drawn, 'weaker input')} left out.{/if}
    {#if idle.length > 0}
      A small step either way changes nothing:
      {idle
        .slice(0, MOST_IDLE)
        .map(({ label }) => label)
        .join(', ')}{idle.length > MOST_IDLE ? '…' : '.'}
    {/if}
    {#if left_out > 0 && !job.progress}Not tried: {count(left_out, 'input')}.{/if}
  </p>
{/if}
<Progress {job} stage="Trying each input" />
