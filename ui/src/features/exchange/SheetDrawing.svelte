<!-- A workbook's sheet as its designer knows it, with each block outlined. -->
<script lang="ts">
  import type { BlockPreview, SheetPreview } from '../../backend/bindings';
  import { MissedIcon } from '../../design/icons';
  import { BLOCK_TAGS } from './importChoices';

  interface Props {
    sheet: SheetPreview;
    selected: string | undefined;
    onselect: (id: string) => void;
  }

  let { sheet, selected, onselect }: Props = $props();

  const columns = $derived(sheet.columns.map(([index]) => index));
  // The grid's first track holds the letters or the numbers, and tracks count from 1.
  const rowAt = $derived(new Map(sheet.rows.map((row, at) => [row, at + 2])));
  const columnAt = $derived(new Map(columns.map((column, at) => [column, at + 2])));

  function tracks(drawn: number[], [first, last]: [number, number]) {
    const [start, end] = [drawn.findIndex((it) => it >= first), drawn.findLastIndex((it) => it <= last)];
    return start >= 0 && end >= start ? `${start + 2} / ${end + 3}` : null;
  }

  const filled = $derived(new Set(sheet.cells.map(({ row, column }) => `${row} ${column}`)));
  /** As in a spreadsheet, text runs on over the empty cells to its right. */
  function span(row: number, column: number) {
    const rest = columns.filter((it) => it > column);
    const next = rest.findIndex((it) => filled.has(`${row} ${it}`));
    return 1 + (next < 0 ? rest.length : next);
  }

  const skips = (drawn: number[], at: number) => at > 0 && drawn[at] !== (drawn[at - 1] ?? 0) + 1;
  const isTable = ({ shape }: BlockPreview) => shape !== 'constants' && shape !== 'left_out';
</script>

<div class="card drawing">
  <div class="cells" style:--columns={columns.length} style:--rows={sheet.rows.length}>
    <span class="edge corner"></span>
    {#each sheet.columns as [index, letters], at (index)}
      <span class={['edge letter', { skips: skips(columns, at) }]} style:grid-column={at + 2}>{letters}</span>
    {/each}
    {#each sheet.rows as row, at (row)}
      <span class={['edge number', { skips: skips(sheet.rows, at) }]} style:grid-row={at + 2}>{row}</span>
    {/each}
    {#each sheet.blocks as block (block.id)}
      {const rows = $derived(tracks(sheet.rows, block.rows))}
      {const across = $derived(tracks(columns, block.columns))}
      {#if rows && across}
        <button
          type="button"
          class={['block', block.shape]}
          style:grid-row={rows}
          style:grid-column={across}
          aria-label="Block {block.range}"
          aria-pressed={block.id === selected}
          onclick={() => onselect(block.id)}
        >
          <span class="tag clip">{isTable(block) ? block.name : ''} {BLOCK_TAGS[block.shape]}</span>
        </button>
      {/if}
    {/each}
    {#each sheet.cells as { row, column, text, is_number, formula, frozen } (`${row} ${column}`)}
      <span
        class={['cell clip', { figure: is_number, right: is_number, formula, frozen }]}
        style:grid-row={rowAt.get(row)}
        style:grid-column="{columnAt.get(column)} / span {is_number ? 1 : span(row, column)}"
      >
        {#if frozen}<MissedIcon />{/if}{text}
      </span>
    {/each}
  </div>
</div>

<style>
  .drawing {
    flex: 1;
    min-height: 180px;
    overflow: auto;
  }
  .cells {
    --width: 84px;
    --height: 22px;
    --edge: 40px;
    display: grid;
    grid-template: repeat(calc(var(--rows) + 1), var(--height)) / var(--edge) repeat(
        var(--columns),
        var(--width)
      );
    width: max-content;
    margin: 0 var(--space-4) var(--space-4) 0;
    border: solid var(--border);
    border-width: 0 1px 1px 0;
    background:
      linear-gradient(var(--border) 1px, transparent 0) 0 0 / 100% var(--height),
      linear-gradient(90deg, var(--border) 1px, transparent 0) var(--edge) 0 / var(--width) 100%;
    font-size: var(--text-sm);
    line-height: var(--height);
  }
  .edge {
    position: sticky;
    z-index: 2;
    background: var(--sunken);
    color: var(--ink-faint);
    font-size: var(--text-xs);
    text-align: center;
  }
  .letter,
  .corner {
    top: 0;
    grid-row: 1;
  }
  .number,
  .corner {
    left: 0;
    grid-column: 1;
  }
  .corner {
    z-index: 4;
  }
  .letter.skips {
    border-left: 3px double var(--ink-ghost);
  }
  .number.skips {
    border-top: 3px double var(--ink-ghost);
  }
  .cell {
    padding: 0 5px;
    pointer-events: none;
  }
  .formula {
    color: var(--accent-ink);
    font-style: italic;
  }
  .frozen {
    background: var(--warn-wash);
    color: var(--warn);
  }
  .frozen :global(svg) {
    float: left;
    width: 12px;
    height: var(--height);
  }
  .block {
    --hue: var(--accent);
    display: flex;
    align-items: start;
    justify-content: end;
    min-width: 0;
    padding: 0;
    border: 1px solid var(--hue);
    border-radius: var(--radius-sm);
    background: color-mix(in srgb, var(--hue) 4%, transparent);
  }
  .block[aria-pressed='true'] {
    box-shadow: 0 0 0 1.5px var(--hue);
    background: color-mix(in srgb, var(--hue) 11%, transparent);
  }
  .constants {
    --hue: var(--good);
  }
  .left_out {
    --hue: var(--ink-faint);
    border-style: dashed;
  }
  .tag {
    position: sticky;
    right: var(--space-1);
    z-index: 3;
    margin: -13px 3px 0 0;
    padding: 0 5px;
    border-radius: var(--radius-sm);
    background: var(--hue);
    color: var(--surface);
    font-size: 10px;
    font-weight: var(--medium);
    line-height: 14px;
  }
</style>
