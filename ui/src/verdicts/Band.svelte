<script lang="ts">
  import type { TargetView } from '../backend/bindings';
  import { bandPicture } from './words';

  let { target }: { target: TargetView } = $props();

  const { from, to, at } = $derived(
    bandPicture(target, target.value.type === 'number' ? target.value.value : null),
  );
  const before = $derived(bandPicture(target, target.before).at);
  const interval = $derived(
    target.interval && {
      from: bandPicture(target, target.interval.low).at ?? 0,
      to: bandPicture(target, target.interval.high).at ?? 1,
    },
  );
</script>

<span class="track" aria-hidden="true">
  <span class="band" style:left="{from * 100}%" style:right="{100 - to * 100}%"></span>
  {#if interval}
    <span class="interval" style:left="{interval.from * 100}%" style:right="{100 - interval.to * 100}%"
    ></span>
  {/if}
  {#if before !== null}<span class="marker before" style:left="{before * 100}%"></span>{/if}
  {#if at !== null}<span class={['marker', target.status]} style:left="{at * 100}%"></span>{/if}
</span>

<style>
  .track {
    position: relative;
    display: block;
    height: 2px;
    margin: 0 5px;
    background: var(--border);
  }
  .band {
    position: absolute;
    top: -3px;
    min-width: 2px;
    height: 8px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--good) 28%, var(--surface));
  }
  .interval {
    position: absolute;
    height: 2px;
    background: var(--ink-soft);
  }
  .marker {
    position: absolute;
    top: -6px;
    width: 4px;
    height: 14px;
    margin-left: -2px;
    border-radius: 2px;
    background: var(--good);
  }
  .missed {
    background: var(--warn);
  }
  .unsure {
    background: var(--ink-soft);
  }
  .before {
    background: var(--border-strong);
  }
</style>
