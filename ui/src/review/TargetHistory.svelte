<script lang="ts">
  import { query } from '../project/query.svelte';
  import Picture from './Picture.svelte';
  import Standing from './Standing.svelte';

  let { id }: { id: string } = $props();

  const history = query('target_history', () => ({ id }));
</script>

{#if history.value?.length === 1}
  <p class="hint">No snapshot has this target yet.</p>
{:else if history.value}
  {#if history.value.some(({ standing }) => /\d/.test(standing.value))}
    <Picture figure={{ type: 'history', id }} height={170} />
  {/if}
  <ul aria-busy={history.stale}>
    {#each history.value as { name, standing }, index (index)}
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
