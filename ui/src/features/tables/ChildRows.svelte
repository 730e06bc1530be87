<!-- A row's child rows, such as a monster's drops. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { RowView } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import { AddIcon, GoIcon } from '../../design/icons';
  import { HEADER_HEIGHT, ROW_HEIGHT } from '../../grid/model';
  import { navigation } from '../../project/navigation.svelte';
  import { addColumn } from './columns';
  import type { Part } from './commands';
  import { plainView } from './look';
  import { insertRows } from './rows';
  import { Sheet } from './sheet.svelte';
  import SheetGrid from './SheetGrid.svelte';
  import ViewBar from './ViewBar.svelte';

  interface Props {
    heading: string;
    table: string;
    parent: RowView;
    /** A new object each time that the keys are to come here. */
    wanted?: object;
  }

  let { heading, table, parent, wanted }: Props = $props();

  const MOST_LINES = 9;
  const SCROLL_BAR = 12;
  const sheet = new Sheet(
    untrack(() => table),
    () => parent,
  );
  const lines = $derived(Math.min(sheet.lineCount + 1, MOST_LINES));
  const isReady = $derived(sheet.table !== undefined);
  let grid = $state<SheetGrid>();
  let section: HTMLElement;
  let isFiltering = $state(false);

  $effect(() => {
    if (!wanted || !isReady) return;
    section.scrollIntoView({ block: 'nearest' });
    (grid ?? section.querySelector<HTMLElement>('.hint + button'))?.focus();
  });

  /** What needs more room than there is here happens on the child table's own page. */
  async function show(part: Part, column = sheet.slot?.id) {
    if (part === 'filter') return (isFiltering = true);
    const id = part === 'column' ? undefined : sheet.row?.id;
    const row = id ? await sheet.run(() => call('locate', { view: plainView(table), row: id })) : null;
    navigation.goTo({ id: table, row, column });
  }

  async function add() {
    grid?.focus();
    await insertRows(sheet, null);
  }
</script>

<section aria-label={heading} bind:this={section}>
  <header class="row">
    <h3 class="heading grow clip">{heading}</h3>
    <Button small icon={AddIcon} title="Add to {heading}" disabled={!grid} onclick={add} />
    <Button
      small
      icon={GoIcon}
      title="Open the table of {heading}"
      onclick={() => navigation.goTo({ id: table })}
    />
  </header>
  {#if sheet.slots.length > 0}
    <div class="frame">
      <ViewBar {sheet} bind:isFiltering />
      <div class="stack" style:height="{HEADER_HEIGHT + lines * ROW_HEIGHT + SCROLL_BAR}px">
        <SheetGrid bind:this={grid} label={heading} {sheet} {show} />
      </div>
    </div>
  {:else if sheet.table}
    <div class="row">
      <p class="hint grow">These rows have no columns yet.</p>
      <Button small icon={AddIcon} onclick={async () => show('column', await addColumn(sheet))}>
        Add a column
      </Button>
    </div>
  {/if}
</section>

<style>
  header {
    gap: 2px;
    margin-bottom: var(--space-1);
  }
  .frame {
    margin: 0 calc(-1 * var(--space-4));
    border-block: var(--line);
  }
</style>
