<!-- A number in a line or a cell. A click makes a target of it, if a formula can read it. -->
<script lang="ts">
  import type { Tile } from '../backend/bindings';
  import { makeTarget } from './host.svelte';

  let { tile }: { tile: Tile } = $props();

  const { value, text, formula, interval_text } = $derived(tile);
  const remark = $derived(
    'message' in value ? value.message : interval_text && `95% interval: ${interval_text}.`,
  );
</script>

{#if formula}
  <button
    type="button"
    class="figure"
    title="{remark} Click to make a target of it."
    data-formula={formula}
    onclick={() => makeTarget(tile)}
  >
    {text}
  </button>
{:else}
  <span class="figure" title={remark}>{text}</span>
{/if}

<style>
  button {
    border-bottom: 1px dotted var(--ink-ghost);
    line-height: 1.2;
  }
  button:hover {
    color: var(--accent-ink);
  }
</style>
