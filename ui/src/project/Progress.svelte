<!-- Show it while a long command runs. It stays out of sight for one that ends at once. -->
<script lang="ts">
  import type { Progress } from '../backend/bindings';
  import { call } from '../backend/shell';
  import Button from '../design/Button.svelte';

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

{#if progress}
  <div class="row" role="status">
    <span>{progress.stage}…</span>
    <progress value={progress.fraction} aria-label={progress.stage}></progress>
    <Button small onclick={onstop}>Stop</Button>
  </div>
{/if}

<style>
  div {
    gap: var(--space-3);
    color: var(--ink-soft);
  }
  progress {
    flex: 1;
  }
</style>
