<!-- Show it while a long command runs. It stays out of sight for one that ends at once. -->
<script lang="ts">
  import type { Progress } from '../backend/bindings';
  import { call } from '../backend/shell';
  import ProgressBar from '../design/ProgressBar.svelte';

  const ASK_EVERY_MS = 150;

  let { onstop = () => void call('cancel', {}) }: { onstop?: () => void } = $props();

  let progress = $state<Progress | null>(null);

  $effect(() => {
    const timer = setInterval(
      async () => (progress = (await call('progress', {})) ?? progress),
      ASK_EVERY_MS,
    );
    return () => clearInterval(timer);
  });
</script>

{#if progress}<ProgressBar {...progress} {onstop} />{/if}
