<script lang="ts">
  import type { LegendEntry } from '../backend/bindings';

  let { entry }: { entry: LegendEntry } = $props();
</script>

<span class={entry.role} style:color={entry.color}></span>

<style>
  span {
    flex: none;
    width: 14px;
    border-top: 2px solid;
  }
  .baseline {
    border-top-style: dashed;
  }
  .dots {
    width: 8px;
    border: 4px solid;
    border-radius: 50%;
  }
  .bars {
    width: 10px;
    border: 5px solid;
    border-radius: 2px;
    /* The fill of an interval is too pale to be seen alone. */
    box-shadow: 0 0 0 1px var(--border-strong);
  }
</style>
