<script lang="ts">
  import { componentJob } from '../../backend/job.svelte';
  import Picture from '../../picture/Picture.svelte';
  import { query } from '../../project/query.svelte';
  import Standing from '../../verdicts/Standing.svelte';

  let { id }: { id: string } = $props();

  const history = query('target_history', () => ({ id }), componentJob());
</script>

{#if history.value?.points.length === 1}
  <p class="hint">No snapshot has this target yet.</p>
{:else if history.value}
  {#if history.value.picture}
    <Picture source={{ type: 'kept', id: history.value.picture.id }} height={170} stale={history.stale} />
  {/if}
  <ul aria-busy={history.stale}>
    {#each history.value.points as { name, standing }, index (index)}
      <li class="row"><span class="grow clip soft">{name}</span><Standing {standing} /></li>
    {/each}
  </ul>
{/if}

<style>
  li {
    height: 24px;
    font-size: var(--text-sm);
  }
</style>
