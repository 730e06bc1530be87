<script lang="ts">
  import type { CellAt } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import * as icons from '../../design/icons';
  import { numbers } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import type { Sheet } from './sheet.svelte';

  let {
    sheet,
    isReplacing = $bindable(),
    close,
  }: { sheet: Sheet; isReplacing: boolean; close: () => void } = $props();

  let text = $state('');
  let replacement = $state('');
  let match_case = $state(false);
  let whole_cell = $state(false);

  const columns = $derived(sheet.columnsIn(0).map(({ id }) => id));
  const find = $derived({ view: sheet.view, columns, text, match_case, whole_cell });
  const found = query('find_cells', () => (text ? find : null));
  const cells = $derived(found.value?.cells ?? []);
  const current = $derived(cells.findIndex((cell) => beyondCursor(cell) === 0));
  const status = $derived.by(() => {
    if (!found.value) return found.failure?.message ?? '';
    const all = numbers.full(found.value.count);
    return current < 0 ? `${all} found` : `${numbers.full(current + 1)} of ${all}`;
  });

  $effect(() => {
    sheet.found = new Set(cells.map(({ line, column }) => `${line} ${column}`));
    return () => (sheet.found = undefined);
  });

  /** Above 0 for a cell that comes after the cursor, line by line. */
  function beyondCursor({ line, column }: CellAt): number {
    return line - sheet.cursor.row || columns.indexOf(column) - columns.indexOf(sheet.slot?.id ?? '');
  }

  // Asked afresh, since Enter may come before the answer to the last letter.
  async function step(onward: boolean) {
    const { cells } = await call('find_cells', find);
    const ordered = onward ? cells : [...cells].reverse();
    const next = ordered.find((cell) => beyondCursor(cell) * (onward ? 1 : -1) > 0) ?? ordered[0];
    if (next) sheet.moveToColumn(next.column, next.line);
  }

  const go = (onward: boolean) => sheet.run(() => step(onward));

  /** Replaces the match at the cursor, if it is on one, and goes to the next. */
  const replace = () =>
    sheet.run(async () => {
      const only = (await call('find_cells', find)).cells.find((cell) => beyondCursor(cell) === 0);
      if (only) await project.edit('replace_cells', { find, replacement, only });
      await step(true);
    });

  const replaceAll = () => sheet.run(() => project.edit('replace_cells', { find, replacement, only: null }));

  const keys = (enter: (event: KeyboardEvent) => unknown) => (event: KeyboardEvent) => {
    if (event.key === 'Enter' && !event.isComposing) enter(event);
    if (event.key === 'Escape') close();
  };
</script>

<div class="row gap-1" role="search" aria-label="Find and replace">
  <input
    class="box grow"
    aria-label="Find in the table"
    placeholder="Find"
    spellcheck="false"
    bind:value={text}
    onkeydown={keys((event) => go(!event.shiftKey))}
  />
  {#if isReplacing}
    <input
      class="box grow"
      aria-label="Replace with"
      placeholder="Replace with"
      spellcheck="false"
      bind:value={replacement}
      onkeydown={keys(replace)}
    />
    <Button disabled={!text} onclick={replace}>Replace</Button>
    <Button disabled={!text} onclick={replaceAll}>Replace all</Button>
  {/if}
  <output class="hint figure clip">{status}</output>
  <Button icon={icons.UpIcon} title="Previous (Shift+Enter)" onclick={() => go(false)} />
  <Button icon={icons.DownIcon} title="Next (Enter)" onclick={() => go(true)} />
  <Button
    icon={icons.MatchCaseIcon}
    title="Match case"
    aria-pressed={match_case}
    onclick={() => (match_case = !match_case)}
  />
  <Button
    icon={icons.WholeCellIcon}
    title="Whole cell"
    aria-pressed={whole_cell}
    onclick={() => (whole_cell = !whole_cell)}
  />
  <Button
    icon={icons.ReplaceIcon}
    title="Replace too"
    aria-pressed={isReplacing}
    onclick={() => (isReplacing = !isReplacing)}
  />
  <Button icon={icons.CloseIcon} title="Stop finding (Esc)" onclick={close} />
</div>

<style>
  div {
    padding: var(--space-1) var(--space-2);
    border-bottom: var(--line);
  }
  input {
    max-width: 260px;
  }
  output {
    min-width: 64px;
    margin: 0 auto 0 var(--space-1);
  }
</style>
