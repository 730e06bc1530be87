<!-- A page of blocks, which scrolls. -->
<script lang="ts">
  import type { Block, Failure } from '../backend/bindings';
  import Fault from '../simulation/Fault.svelte';
  import Blocks from './Blocks.svelte';
  import type { Host } from './host.svelte';

  let { asked, host }: { asked: { value?: Block[]; failure?: Failure }; host: Host } = $props();
</script>

<div class="sheet">
  {#if asked.failure}<Fault failure={asked.failure} />{/if}
  {#if !asked.failure && !asked.value}<p class="hint waiting" role="status">Calculating…</p>{/if}
  <Blocks blocks={asked.value ?? []} {host} />
</div>

<style>
  .sheet {
    gap: var(--space-2);
    padding: var(--space-2) max(var(--space-4), 50% - 600px) var(--space-3);
  }
  .sheet:has(> :global(.full-bleed)) {
    padding: 0;
  }
  /* A quick answer comes before this shows, so nothing flickers. */
  .waiting {
    animation: late 0.3s step-end;
  }
  @keyframes late {
    from {
      opacity: 0;
    }
  }
  /* What is out of date fades once, however deep it lies. */
  .sheet :global([aria-busy='true'] [aria-busy='true']) {
    opacity: 1;
  }
</style>
