<!-- What cut some results short. Each is said once. -->
<script lang="ts">
  import type { Caveat } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';

  let { caveats }: { caveats: Caveat[] } = $props();
</script>

{#each new Set(caveats.map(({ message }) => message)) as message (message)}
  <Notice tone="warn" boxed><span data-caveat>{message}</span></Notice>
{/each}
