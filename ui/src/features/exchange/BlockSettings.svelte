<!-- What one block of a workbook becomes, in controls that correct it. -->
<script lang="ts">
  import type { BlockChoice, BlockPreview, SheetPreview, Split } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { BLOCK_SHAPES } from './importChoices';

  interface Props {
    sheet: SheetPreview;
    block: BlockPreview;
    choices: BlockChoice[];
    onchange: (choices: BlockChoice[]) => void;
  }

  let { sheet, block, choices, onchange }: Props = $props();

  const MOST_FROZEN = 5;
  const own = $derived(choices.find((it) => it.sheet === sheet.title && it.block === block.id));
  const others = $derived(choices.filter((it) => it !== own));
  const isTable = $derived(block.shape !== 'constants' && block.shape !== 'left_out');
  const holds = ([first, last]: [number, number], at: number) => first <= at && at <= last;

  const splits = $derived([
    ...sheet.rows
      .filter((row) => holds(block.rows, row) && row > block.rows[0])
      .map((row) => ({ label: `Above row ${row}`, split: { rows: row - block.rows[0] } })),
    ...sheet.columns
      .filter(([column]) => holds(block.columns, column) && column > block.columns[0])
      .map(([column, letters]) => ({
        label: `Before column ${letters}`,
        split: { columns: column - block.columns[0] },
      })),
  ] satisfies { label: string; split: Split }[]);
  // A formula that is filled down has one cause in all its cells.
  const frozen = $derived.by(() => {
    const cells = sheet.cells.filter(
      (it) => it.frozen && holds(block.rows, it.row) && holds(block.columns, it.column),
    );
    const causes = [...new Set(cells.map((it) => it.frozen))].slice(0, MOST_FROZEN);
    return causes.flatMap((cause) => {
      const [first, ...others] = cells.filter((it) => it.frozen === cause);
      return first ? [{ ...first, others: others.length }] : [];
    });
  });

  function change(changes: Partial<BlockChoice>) {
    onchange([...others, { sheet: sheet.title, block: block.id, splits: [], ...own, ...changes }]);
    return Promise.resolve(true);
  }
</script>

<p class="row"><span class="heading grow">{block.range}</span><span class="hint">{block.summary}</span></p>
<div class="settings">
  <span class="soft">Make</span>
  <Picker label="Make" options={BLOCK_SHAPES} value={block.shape} onpick={(shape) => change({ shape })} />
  {#if isTable}
    <span class="soft">{block.is_update ? 'Update' : 'Name'}</span>
    <TextInput
      label="Name"
      value={block.name}
      oncommit={(name) => change({ name: name.trim() || undefined })}
    />
  {/if}
  {#if splits.length > 0}
    <span class="soft">Split</span>
    <Picker
      label="Split"
      options={[{ value: '', label: 'Not split' }, ...splits.map(({ label }) => ({ value: label, label }))]}
      value=""
      onpick={(picked) => {
        const split = splits.find(({ label }) => label === picked)?.split;
        if (split) void change({ splits: [...(own?.splits ?? []), split] });
      }}
    />
  {/if}
</div>
{#if own}<p><Button small onclick={() => onchange(others)}>Undo my changes to this block</Button></p>{/if}
{#each frozen as { row, column, formula, frozen: cause, others } (`${row} ${column}`)}
  <Notice tone="warn">
    {sheet.columns.find(([index]) => index === column)?.[1]}{row}
    {others > 0 ? `and ${others} more keep only their values` : 'keeps only its value'}: {cause}.
    <code class="clip original" title={formula}>{formula}</code>
  </Notice>
{/each}
{#if block.made.length > 0}
  <dl class="selectable" aria-label="Formulas and constants">
    {#each block.made as [name, text] (name)}
      <dt class="medium">{name}</dt>
      <dd><code>{text}</code></dd>
    {/each}
  </dl>
{/if}
{#each block.notes as note, index (index)}<Notice tone="info">{note}</Notice>{/each}

<style>
  .settings {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: 6px var(--space-3);
  }
  dl {
    margin: 0;
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  dd {
    margin: 0 0 6px;
    color: var(--ink-soft);
  }
  .original {
    display: block;
    max-width: 240px;
  }
</style>
