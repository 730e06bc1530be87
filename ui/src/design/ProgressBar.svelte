<script lang="ts">
  import Button from './Button.svelte';

  let { stage, fraction, onstop }: { stage: string; fraction: number; onstop: () => void } = $props();
</script>

<div class="row" role="status">
  <span>{stage}…</span>
  <progress value={fraction} aria-label={stage}></progress>
  <Button small onclick={onstop}>Stop</Button>
</div>

<style>
  div {
    gap: var(--space-3);
    color: var(--ink-soft);
  }
  progress {
    flex: 1;
  }
</style>
