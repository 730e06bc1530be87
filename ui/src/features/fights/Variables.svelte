<!-- What a unit or a side keeps count of, as bars, figures and cards. -->
<script lang="ts">
  import Meter from './Meter.svelte';
  import { variableText, type Shown } from './variables';

  let { variables }: { variables: Shown[] } = $props();
</script>

{#each variables as variable (variable.name)}
  {const { name, display, value, items, scale } = $derived(variable)}
  <div class="variable" data-variable={name}>
    {#if display === 'list' && items}
      <span class="soft">{name}</span>
      <div class="items">
        {#each items as item, at (at)}<span class="held">{item}</span>{/each}
      </div>
    {:else}
      <span class="figure soft clip" title={items?.join(', ')}>{variableText(variable)}</span>
      {#if display === 'bar'}<Meter thin label={name} {value} most={scale} />{/if}
    {/if}
  </div>
{/each}

<style>
  .variable {
    display: flex;
    flex-direction: column;
    gap: 1px;
    min-width: 64px;
    font-size: var(--text-xs);
  }
  .variable:has(.items) {
    grid-column: 1 / -1;
  }
  .items {
    display: flex;
    flex-wrap: wrap;
    gap: 3px;
    min-height: 28px;
  }
  .held {
    align-content: center;
    padding: 0 6px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    background: var(--surface);
    line-height: 26px;
  }
</style>
