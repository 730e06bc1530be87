<!-- An arena's grid, as large as its parent allows. What stands on it is placed by `--row` and `--column`. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { GridCell } from '../../backend/bindings';

  let { size, children }: { size: GridCell; children: Snippet } = $props();

  const WIDEST = 96;
  let width = $state(0);
  let height = $state(0);
  const across = $derived(Math.floor(Math.min((width - 1) / size.column, WIDEST)));
  const down = $derived(Math.floor(Math.min((height - 1) / size.row, across)));
</script>

<div class="room" bind:clientWidth={width} bind:clientHeight={height}>
  {#if width > 0}
    <div
      class="board"
      style:--across="{across}px"
      style:--down="{down}px"
      style:width="{across * size.column + 1}px"
      style:height="{down * size.row + 1}px"
    >
      {@render children()}
    </div>
  {/if}
</div>

<style>
  .room {
    position: relative;
    flex: 1;
    min-height: 0;
  }
  .board {
    position: absolute;
    inset: 0;
    margin: auto;
    background:
      linear-gradient(var(--border) 1px, transparent 1px) 0 0 / 100% var(--down),
      linear-gradient(90deg, var(--border) 1px, transparent 1px) 0 0 / var(--across) 100%,
      var(--sunken);
  }
  .board > :global(*) {
    position: absolute;
    top: calc(var(--row) * var(--down) + 2px);
    left: calc(var(--column) * var(--across) + 2px);
    width: calc(var(--across) - 3px);
    height: calc(var(--down) - 3px);
  }
</style>
