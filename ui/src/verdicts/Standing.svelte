<script lang="ts">
  import type { Standing } from '../backend/bindings';
  import Status from './Status.svelte';

  let { standing }: { standing: Standing | null } = $props();
</script>

<span class="row figure">
  {#if standing}{standing.value}{#if standing.status}<Status status={standing.status} />{/if}{:else}<span
      class="hint"
    >
      none
    </span>{/if}
</span>

<style>
  .row {
    justify-content: flex-end;
    gap: 6px;
  }
</style>
