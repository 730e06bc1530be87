<!-- A cell outside the grid, in the control that suits it: a list to pick from, a formula, or text. -->
<script lang="ts">
  import type { Input, RowView } from '../../backend/bindings';
  import TextInput from '../../design/TextInput.svelte';
  import { reported } from '../../design/toasts.svelte';
  import FormulaEditor from '../../formula/FormulaEditor.svelte';
  import ChoiceList from '../../grid/ChoiceList.svelte';
  import { TypeAhead } from '../../grid/choices.svelte';
  import Popup from '../../grid/Popup.svelte';
  import { project } from '../../project/project.svelte';
  import { choicesOf, completed } from './cells';
  import { gridCell, type Slot } from './layout';
  import { TYPES } from './types';

  interface Props {
    label: string;
    row: RowView;
    column: Slot;
    /** In a bar, with no room for a unit or a formula's samples. */
    quiet?: boolean;
  }

  let { label, row, column, quiet = false }: Props = $props();

  const cell = $derived(gridCell(row, column));
  const traits = $derived(TYPES[column?.column_type ?? 'text']);
  const isComputed = $derived(column?.formula != null && !cell?.overridden);
  const value = $derived((isComputed ? cell?.shown : cell?.text) ?? '');
  const list = new TypeAhead();
  let anchor = $state.raw(new DOMRect());

  async function store(input: Input) {
    const [id, slot] = [row.id, column];
    const work = completed(slot, input || null).then((whole) => project.set(id, slot?.id ?? 'name', whole));
    return (await reported(project.prepare(work))) !== undefined;
  }

  function offer(field: HTMLInputElement, filter: string) {
    anchor = field.getBoundingClientRect();
    if (column) void list.ask(choicesOf(column), filter, field.value);
  }

  function take(field: HTMLInputElement) {
    const text = list.take(field.value);
    field.value = value;
    if (text !== value) void store(text);
  }

  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    const field = event.currentTarget;
    if (event.isComposing) return;
    if (event.key === 'Enter') take(field);
    else if (event.key === 'Escape' && list.options.length > 0) {
      list.close();
      field.value = value;
    } else if (event.key === 'ArrowDown' && list.options.length === 0) offer(field, '');
    else if (!list.steer(event)) return;
    event.preventDefault();
  }

  let picker = $state<HTMLInputElement>();
</script>

{#if column && (column.column_type === 'formula' || cell?.hasFormula)}
  <FormulaEditor quiet {label} owner={column.id} value={cell?.text ?? ''} oncommit={store} />
{:else if traits.picked}
  <input
    bind:this={picker}
    class={['box grow', { invalid: cell?.error }]}
    aria-label={label}
    placeholder="Choose…"
    spellcheck="false"
    autocomplete="off"
    {value}
    {onkeydown}
    onclick={({ currentTarget: field }) => (field.select(), offer(field, ''))}
    oninput={({ currentTarget: field }) => offer(field, field.value)}
    onblur={({ currentTarget: field }) => take(field)}
  />
  {#if list.options.length > 0}
    <Popup {anchor}><ChoiceList {list} ontake={() => picker && take(picker)} /></Popup>
  {/if}
{:else}
  <div class={['grow', { computed: isComputed }]}>
    <TextInput
      {label}
      {value}
      unit={quiet ? undefined : column?.unit}
      placeholder={traits.example}
      invalid={!!cell?.error}
      oncommit={store}
    />
  </div>
{/if}

<style>
  .computed {
    color: var(--accent-ink);
  }
  .computed :global(.box) {
    background: var(--computed-wash);
  }
</style>
