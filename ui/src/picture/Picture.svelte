<!-- Any picture, under its legend. Without a height it fills its parent. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import type { Drawing, DrawnPicture, PictureSource, ReadOut, Spot } from '../backend/bindings';
  import { componentJob } from '../backend/job.svelte';
  import { call, type Args } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import { ChartImageIcon } from '../design/icons';
  import { openMenu } from '../design/menu';
  import { numbers } from '../lib/numbers';
  import { view } from '../lib/view.svelte';
  import { Query } from '../project/query.svelte';
  import Legend from './Legend.svelte';
  import Lines from './Lines.svelte';
  import { savePicture } from './saving';
  import Spots from './Spots.svelte';

  interface Props {
    source: PictureSource;
    height?: number;
    /** What it shows is being worked out again. */
    stale?: boolean;
    /** What it reads is being simulated elsewhere, with progress. Meanwhile the last picture stays, dimmed. */
    waits?: boolean;
    /** The legend and the note are left to `overlay`. */
    bare?: boolean;
    /** An item of a picture of dots, bars or cells. */
    picked?: number;
    onpick?: (item: number | undefined) => void;
    onopen?: () => void;
    /** For a picture of lines: the x that is clicked. */
    onpickx?: (x: number) => void;
    ondrawn?: (drawn: DrawnPicture | undefined) => void;
    /** Before the legend, such as a title or a switch; and after it. */
    children?: Snippet;
    tools?: Snippet;
    /** Over a picture of lines. */
    overlay?: Snippet<[Drawing]>;
  }

  let {
    source,
    height: fixed,
    stale = false,
    waits = false,
    bare = false,
    picked,
    onpick,
    onopen,
    onpickx,
    ondrawn,
    children,
    tools,
    overlay,
  }: Props = $props();

  /** A long ranking comes taller than it was asked for, and scrolls from this height on. */
  const TALLEST = 480;

  let width = $state(0);
  let room = $state(0);
  const height = $derived(fixed ?? room);
  // Only these can simulate, and a job would cost each step of a drag a channel.
  const job = componentJob();
  const draw = (args: Args<'draw'>) =>
    ['card', 'playtest'].includes(args.source.type) ? job.call('draw', args) : call('draw', args);
  const asked = new Query(
    () =>
      width > 0 && height > 0 && !waits ? { source, canvas: { width, height, theme: view.theme } } : null,
    draw,
  );

  let drawn = $state.raw<DrawnPicture>();
  $effect.pre(() => {
    const { value, failure } = asked;
    if (!value && !failure) return;
    drawn = value;
    untrack(() => ondrawn?.(value));
  });
  const drawing = $derived(drawn?.drawing ?? null);
  const figure = $derived({ drawing, problem: asked.failure?.message, stale: stale || waits || asked.stale });

  const saveMenu = ['png', 'svg'].map((ending) => ({
    label: `Save as ${ending.toUpperCase()}…`,
    run: () => savePicture(source, 'Save the chart', `${drawn?.title || 'chart'}.${ending}`),
  }));

  function amount({ suffix, one, is_exact }: ReadOut, value: number) {
    const digits = is_exact ? numbers.full(value) : numbers.brief(value);
    return digits === '1' ? one : digits + suffix;
  }

  function read(spot: Spot) {
    const tooltip = drawn?.tooltips[drawn.drawing.spots.indexOf(spot)] ?? undefined;
    const entry = (label: string) => drawing?.legend.find(({ name }) => name === label);
    return (
      tooltip && {
        ...tooltip,
        lines: tooltip.lines.map(([label, text]) => ({ label, text, entry: entry(label) })),
      }
    );
  }
</script>

<div class={['frame stack gap-0', { fills: fixed === undefined }]} data-picture={drawn?.title}>
  <div class="row bar">
    {@render children?.()}
    <div class="grow">
      {#if !bare}<Legend entries={drawing?.legend ?? []} wrap />{/if}
    </div>
    {@render tools?.()}
    <Button
      small
      icon={ChartImageIcon}
      title="Save the chart"
      onclick={(event) => openMenu(event, saveMenu)}
    />
  </div>
  <div
    class="canvas"
    style:height={fixed && `${Math.max(fixed, Math.min(drawing?.height ?? 0, TALLEST))}px`}
    bind:clientWidth={width}
    bind:clientHeight={room}
  >
    {#if drawn && drawn.tooltips.length === 0}
      {const { x, y } = $derived(drawn)}
      <Lines
        {...figure}
        title={(at) => `${x.label} ${amount({ ...x, is_exact: true }, at)}`.trim()}
        text={(value) => amount(y, value)}
        onpick={onpickx}
        {overlay}
      />
    {:else}
      <Spots
        {...figure}
        {read}
        icons={drawn?.marks.map(({ rows, row_count }) => (row_count === 1 && rows[0]?.icon) || null) ?? []}
        picked={drawing?.spots.find(({ item }) => item === picked)}
        onpick={(spot) => onpick?.(spot?.item)}
        {onopen}
      />
    {/if}
  </div>
  {#if drawing?.note && !bare}<p class="hint">{drawing.note}</p>{/if}
</div>

<style>
  .frame {
    flex: none;
  }
  .bar {
    gap: var(--picture-bar-gap, var(--space-2));
  }
  .canvas {
    position: relative;
  }
  .fills,
  .fills .canvas {
    flex: 1;
  }
  .fills .canvas {
    min-height: var(--least-picture, 200px);
  }
</style>
