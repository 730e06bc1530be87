<script lang="ts">
  import type { Input, RowView } from '../../backend/bindings';
  import { call, pickFile } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import { GoIcon, OpenIcon, ResetIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import { reported } from '../../design/toasts.svelte';
  import Toggle from '../../design/Toggle.svelte';
  import { project } from '../../project/project.svelte';
  import RowIcon from '../../project/RowIcon.svelte';
  import CellInput from './CellInput.svelte';
  import { follow } from './cells';
  import { gridCell, type Slot } from './layout';
  import { columnIcon } from './types';

  let { row, column }: { row: RowView; column: Slot } = $props();

  const cell = $derived(gridCell(row, column));
  const label = $derived(column?.heading ?? 'Key');
  const Glyph = $derived(column && columnIcon(column));
  const store = (input: Input) => column && reported(project.set(row.id, column.id, input));

  async function choosePicture() {
    const extensions = ['png', 'jpg', 'jpeg', 'webp', 'gif', 'bmp', 'svg'];
    const path = await pickFile({ title: 'Choose a picture', kind: 'Pictures', extensions });
    if (path) await store(await call('icon_path', { path }));
  }
</script>

<div class="field" data-field={column?.name}>
  <span class="row label" title={[column?.formula, column?.note].join('\n').trim()}>
    {#if Glyph}<Glyph />{/if}<span class="clip">{label}</span>
  </span>
  <div class="row control">
    {#if cell?.ticked !== undefined}
      <Toggle {label} on={cell.ticked} ontoggle={store} />
    {:else}
      <CellInput {label} {row} {column} />
    {/if}
    {#if column?.holds_icons}
      <Button small icon={OpenIcon} title="Choose a picture" onclick={() => reported(choosePicture())} />
    {/if}
    {#if cell?.overridden}
      <Button
        small
        icon={ResetIcon}
        title="Set by hand. Reset {label} to its formula"
        onclick={() => store(null)}
      />
    {/if}
    {#if column && cell?.opens}
      <Button small icon={GoIcon} title="Go to {cell.shown}" onclick={() => follow(column, cell.shown)} />
    {/if}
  </div>
  {#if cell?.error || cell?.warning}
    <div class="below"><Notice tone={cell.error ? 'bad' : 'warn'}>{cell.error ?? cell.warning}</Notice></div>
  {:else if column?.holds_icons && row.icon}
    <div class="below"><RowIcon source={row.icon} size={64} /></div>
  {:else if cell?.estimate}
    <p class="below hint">≈ {cell.shown}. {cell.estimate}</p>
  {:else if cell?.hasFormula && cell.shown !== cell.text}
    <p class="below hint clip">Gives {cell.shown}</p>
  {/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: 36% minmax(0, 1fr);
    align-items: start;
    gap: 2px var(--space-2);
  }
  .row {
    min-height: var(--control);
    gap: var(--space-1);
  }
  .label {
    gap: 6px;
    color: var(--ink-soft);
    font-size: var(--text-sm);
  }
  .label :global(.lucide) {
    width: 13px;
    color: var(--ink-ghost);
  }
  .below {
    grid-column: 2;
  }
</style>
