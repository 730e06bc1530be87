<!-- What may move, each with its range and its step. -->
<script lang="ts">
  import { untrack, type ComponentProps } from 'svelte';
  import type { Tunable } from '../../backend/bindings';
  import Breakable from '../../design/Breakable.svelte';
  import Button from '../../design/Button.svelte';
  import { AddIcon, CloseIcon } from '../../design/icons';
  import { openOverlay } from '../../design/overlay';
  import Segmented from '../../design/Segmented.svelte';
  import { numbers } from '../../lib/numbers';
  import { query } from '../../project/query.svelte';
  import InputDialog from './InputDialog.svelte';
  import { varying, type Varying } from './varying';

  interface Props {
    list: Varying[];
    targets: string[];
    onadd: (tunable: Tunable) => void;
    /** Called once the list shows the project as it is now. */
    oncurrent?: () => void;
    /** A sweep has at most two inputs, a range for each, and moves a column by one factor. */
    isSweep?: boolean;
  }

  let { list = $bindable(), targets, onadd, oncurrent, isSweep = false }: Props = $props();

  const LIMITS = [
    { key: 'low', label: 'From' },
    { key: 'high', label: 'To' },
    { key: 'step', label: 'In steps of' },
  ] as const;
  const WAYS = [
    { value: 'rows', label: 'Each row', help: 'Every row gets the value that it needs' },
    { value: 'factor', label: 'One factor', help: 'All rows keep their proportions' },
  ];

  // Names, values and ranges follow edits, and what was deleted leaves the list.
  const current = query('tunables_by_id', () => ({
    keys: list.map(({ tunable: { id, field } }) => ({ id, field })),
  }));
  $effect(() => {
    const tunables = current.stale ? undefined : current.value;
    if (!tunables) return;
    untrack(() => {
      list = list.filter((item, index) => {
        item.tunable = tunables[index] ?? item.tunable;
        return tunables[index];
      });
      oncurrent?.();
    });
  });

  /** What an empty field comes to. */
  function usual({ tunable, each_row }: Varying, key: (typeof LIMITS)[number]['key']) {
    const isFactor = tunable.field === null && !each_row;
    const [low, high] = isSweep ? tunable.sweep : isFactor ? [0, null] : [tunable.low, tunable.high];
    const value = { low, high, step: isSweep || isFactor ? null : tunable.step }[key];
    return value === null ? 'Any' : numbers.full(value, { percent: tunable.percent && !isFactor });
  }

  function choose() {
    const props = { targets, taken: list.map(({ tunable }) => tunable), onpick: onadd };
    openOverlay<Omit<ComponentProps<typeof InputDialog>, 'close'>>(InputDialog, props);
  }
</script>

<ul class="stack">
  {#each list as item, index (`${item.tunable.id} ${item.tunable.field}`)}
    {const { label, value, field } = $derived(item.tunable)}
    <li data-input={label}>
      {#if item.tunable.row}<p class="hint clip">{item.tunable.row}</p>{/if}
      <div class="row">
        <strong class="grow medium"><Breakable text={label} /></strong>
        {#if value !== null}
          <span class="hint figure">{numbers.full(value, item.tunable)}</span>
        {:else if isSweep}
          <span class="hint">times a factor</span>
        {/if}
        <Button small icon={CloseIcon} title="Leave {label} alone" onclick={() => list.splice(index, 1)} />
      </div>
      {#if field === null && !isSweep}
        <Segmented
          label="How {label} moves"
          options={WAYS}
          bind:value={
            () => (item.each_row ? 'rows' : 'factor'),
            (way) => (list[index] = varying(item.tunable, way === 'rows'))
          }
        />
      {/if}
      <div class="limits">
        {#each LIMITS as { key, label: name } (key)}
          <label>
            <span class="hint">{name}</span>
            <input
              class="box figure"
              aria-label={name}
              placeholder={usual(item, key)}
              bind:value={item[key]}
            />
          </label>
        {/each}
      </div>
    </li>
  {/each}
</ul>
{#if !isSweep || list.length < 2}
  <div>
    <Button small icon={AddIcon} onclick={choose}>
      {isSweep && list.length > 0 ? 'Add a second input' : 'Add a number or a column'}
    </Button>
  </div>
{/if}

<style>
  ul:empty {
    display: none;
  }
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 2px;
  }
  strong {
    overflow-wrap: anywhere;
  }
  .limits {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 6px;
  }
  input {
    width: 100%;
    text-align: right;
  }
</style>
