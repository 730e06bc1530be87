<script lang="ts">
  import type { Thing } from '../../project/kinds';
  import Places from '../../project/Places.svelte';
  import { query } from '../../project/query.svelte';

  let { thing }: { thing: Thing } = $props();
  const users = query('used_by', () => ({ id: thing.id }));
</script>

<div aria-busy={users.stale}>
  {#if users.value?.length}
    <Places places={users.value} />
  {:else if users.value}
    <p class="hint">No formula uses the {thing.kind} {thing.name}.</p>
  {/if}
</div>

<style>
  div {
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
</style>
