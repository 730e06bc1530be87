<script lang="ts">
  import { ImageIcon } from '../design/icons';
  import { rowIcon } from './rowIcons';

  let { source, size = 18 }: { source: string | null | undefined; size?: number } = $props();

  const icon = $derived(rowIcon(source));
  let missing = $state<string | null>();
</script>

{#if icon}
  <span class="row-icon" style:--size="{size}px">
    {#if 'emoji' in icon}
      {icon.emoji}
    {:else if missing === source}
      <ImageIcon color="var(--warn)" aria-label="There is no picture at {source}" />
    {:else}
      <img src={icon.address} alt="" onerror={() => (missing = source)} />
    {/if}
  </span>
{/if}

<style>
  span {
    display: inline-grid;
    flex: none;
    place-items: center;
    min-width: var(--size);
    height: var(--size);
    font-size: calc(0.8 * var(--size));
    line-height: 1;
    vertical-align: middle;
  }
  img {
    width: var(--size);
    height: var(--size);
    object-fit: contain;
  }
</style>
