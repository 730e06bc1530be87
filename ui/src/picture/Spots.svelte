<!-- A picture whose dots, bars or cells can be pointed at and picked. -->
<script lang="ts">
  import type { Spot } from '../backend/bindings';
  import RowIcon from '../project/RowIcon.svelte';
  import Figure, { type FigureState } from './Figure.svelte';
  import { middle, nearest, type Point } from './nearest';
  import type { ReadoutText } from './readoutText';
  import Readout from './Readout.svelte';

  interface Props extends FigureState {
    read: (spot: Spot) => ReadoutText | undefined;
    /** One for each spot, or none at all. */
    icons: (string | null)[];
    picked?: Spot;
    onpick?: (spot: Spot | undefined) => void;
  }

  let { drawing, read, icons, picked, onpick, ...shown }: Props = $props();

  /** More would hide one another, and the chart. */
  const MOST_ICONS = 60;
  /** Above a dot that is higher than this, its icon would be cut off. */
  const ICON_ROOM = 26;

  let pointer = $state.raw<Point | null>(null);
  const spots = $derived(drawing?.spots ?? []);
  const areas = $derived(spots.map(({ area }) => area));
  const hovered = $derived(spots[(pointer && nearest(areas, pointer)) ?? -1]);
  const reading = $derived(hovered && read(hovered));
</script>

{#snippet outline(spot: Spot | undefined, look: string)}
  {#if spot}
    {const { left, top, right, bottom } = $derived(spot.area)}
    <span
      class={['outline', look, { dot: left === right && top === bottom }]}
      style:left="{left}px"
      style:top="{top}px"
      style:width="{right - left}px"
      style:height="{bottom - top}px"
    ></span>
  {/if}
{/snippet}

<Figure
  {drawing}
  {...shown}
  stops={() => areas.map(middle)}
  onpoint={(point) => (pointer = point)}
  onpick={() => onpick?.(hovered)}
>
  {#snippet children({ plot })}
    {#each areas.length <= MOST_ICONS ? areas : [] as area, at (at)}
      {const { x, y } = $derived(middle(area))}
      {#if icons[at]}
        <span
          class={['anchor icon', area.left === area.right && (y < ICON_ROOM ? 'below' : 'above')]}
          style:left="{x}px"
          style:top="{y}px"
        >
          <RowIcon source={icons[at]} size={20} />
        </span>
      {/if}
    {/each}
    {@render outline(hovered, 'hovered')}
    {@render outline(picked, 'picked')}
    {#if hovered && reading}
      {const { left, top, right } = $derived(hovered.area)}
      {const flipped = $derived(left + right > plot.left + plot.right)}
      <div class="anchor" style:left="{flipped ? left : right}px" style:top="{top}px">
        <Readout {...reading} {flipped} down={top / plot.bottom} />
      </div>
    {/if}
  {/snippet}
</Figure>

<style>
  .outline,
  .anchor {
    position: absolute;
    pointer-events: none;
  }
  .outline {
    box-sizing: content-box;
    margin: -2px;
    border: 2px solid var(--ink-faint);
    border-radius: 2px;
  }
  .icon {
    display: flex;
    translate: -50% -50%;
  }
  .below {
    translate: -50% 5px;
  }
  .above {
    translate: -50% calc(-100% - 5px);
  }
  .picked {
    border-color: var(--ink);
  }
  .dot {
    margin: -8px;
    padding: 6px;
    border-radius: 50%;
  }
</style>
