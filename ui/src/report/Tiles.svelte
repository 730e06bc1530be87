<script lang="ts">
  import type { Tile, TileLook } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { TargetIcon } from '../design/icons';
  import Caveats from '../verdicts/Caveats.svelte';
  import { makeTarget } from './host.svelte';
  import TileValue from './TileValue.svelte';

  let { tiles, look }: { tiles: Tile[]; look: TileLook } = $props();

  /** A longer label takes a second line. */
  const LONGEST_LINE = 18;

  /** In digits of the page's own size: a value is set larger than that, and its label and interval smaller. */
  const width = (it: Tile) =>
    Math.max(
      it.text.length * 1.55,
      it.interval_text.length * 0.8,
      Math.min(it.label.length, LONGEST_LINE) * 0.8 + 4,
    );
  const longest = $derived(Math.max(0, ...tiles.map(width)));
</script>

<ul class={look} style:--longest={longest}>
  {#each tiles as tile, index (index)}
    <li
      data-reading={tile.name || tile.label}
      title={'message' in tile.value ? tile.value.message : tile.help}
    >
      <span class="soft label">{tile.label}</span>
      {#if look === 'cards'}
        <Button
          small
          icon={TargetIcon}
          title="Make a target of {tile.label}"
          onclick={() => makeTarget(tile)}
        />
        <output class="figure clip">{tile.text}</output>
        <span class="hint figure clip" title="95% interval">{tile.interval_text}</span>
      {:else}
        <output><TileValue {tile} /></output>
      {/if}
    </li>
  {/each}
</ul>
{#if look === 'cards'}<Caveats caveats={tiles.flatMap(({ caveats }) => caveats)} />{/if}

<style>
  ul,
  li {
    display: flex;
    align-items: baseline;
    gap: 0 6px;
  }
  .cards {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(max(120px, var(--longest) * 1ch + 16px), 100%), 1fr));
    align-items: stretch;
    gap: var(--space-2);
  }
  .label {
    overflow-wrap: anywhere;
  }
  .cards li {
    display: grid;
    grid-template: 1fr auto 18px / minmax(0, 1fr) auto;
    align-items: center;
    gap: 0;
    padding: var(--space-1) var(--space-1) var(--space-2) var(--space-3);
    border: var(--line);
    border-radius: var(--radius-lg);
  }
  :is(.cards, .footer) .soft {
    font-size: var(--text-sm);
  }
  .cards :is(output, .hint) {
    grid-column: 1 / -1;
  }
  .cards output {
    font-size: var(--text-xl);
    line-height: 1.2;
  }
  ul:not(.footer) output {
    font-weight: var(--bold);
  }
  .inline {
    flex-wrap: wrap;
    column-gap: var(--space-4);
  }
  .inline output {
    font-size: var(--text-lg);
  }
  .list {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(170px, 1fr));
    gap: var(--space-1) var(--space-4);
  }
  .list li {
    justify-content: space-between;
  }
  .footer {
    justify-content: space-evenly;
  }
  .footer li {
    flex-direction: column;
    align-items: center;
  }
</style>
