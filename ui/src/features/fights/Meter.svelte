<script lang="ts">
  let {
    label,
    value,
    most,
    thin = false,
  }: { label: string; value: number; most: number; thin?: boolean } = $props();
</script>

<div class={['bar', { thin }]} role="meter" aria-label={label} aria-valuenow={value} aria-valuemax={most}>
  <div style:width="{Math.min(Math.max(value / most, 0), 1) * 100}%"></div>
</div>

<style>
  .bar {
    flex: none;
    height: 5px;
    overflow: hidden;
    border-radius: 2px;
    background: var(--border-strong);
  }
  .bar div {
    height: 100%;
    background: var(--good);
    transition: width var(--pace);
  }
  .thin {
    height: 3px;
  }
  .thin div {
    background: var(--accent);
  }
</style>
