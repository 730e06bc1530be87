<!-- The frame of a lab: its controls in a wrapping bar, and what it found below them. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { controls, children }: { controls: Snippet; children: Snippet } = $props();
</script>

<div class="bench">
  <div class="controls">{@render controls()}</div>
  {@render children()}
</div>

<style>
  .bench {
    display: flex;
    flex: 1;
    flex-direction: column;
    gap: var(--space-2);
    padding: var(--space-2) var(--space-4) var(--space-3);
    overflow: hidden auto;
  }
  .controls {
    display: flex;
    flex-wrap: wrap;
    align-items: start;
    gap: var(--space-1) var(--space-3);
  }
</style>
