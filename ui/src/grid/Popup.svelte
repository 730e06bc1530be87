<!-- Floats by a cell or a field, above any panel that would clip it. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    anchor: DOMRect;
    /** Covers the anchor, and does not hang below it. */
    over?: boolean;
    width?: number;
    children: Snippet;
  }

  let { anchor, over = false, width, children }: Props = $props();

  const GAP = 4;
  let size = $state({ width: 0, height: 0 });
  const left = $derived(Math.min(anchor.left, innerWidth - size.width - GAP));
  const below = $derived(over ? anchor.top - GAP : anchor.bottom + GAP);
  const top = $derived(below + size.height < innerHeight ? below : anchor.top - size.height - GAP);
</script>

<div
  class="popup floating"
  style:left="{left}px"
  style:top="{top}px"
  style:width={width ? `${width}px` : 'max-content'}
  style:min-width="{Math.min(anchor.width, 300)}px"
  style:max-width="{width ?? 300}px"
  bind:offsetWidth={size.width}
  bind:offsetHeight={size.height}
>
  {@render children()}
</div>

<style>
  div {
    position: fixed;
    z-index: 30;
  }
</style>
