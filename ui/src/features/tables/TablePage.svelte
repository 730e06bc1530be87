<script lang="ts">
  import { tick, untrack } from 'svelte';
  import { tooltip } from '../../design/actions';
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import * as icons from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import Notice from '../../design/Notice.svelte';
  import { isOverlayOpen } from '../../design/overlay';
  import { reported } from '../../design/toasts.svelte';
  import { pressed } from '../../lib/keys';
  import { count } from '../../lib/numbers';
  import PageHeader from '../../page/PageHeader.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation, type Page } from '../../project/navigation.svelte';
  import { addThing } from '../../project/things';
  import { chooseImport, openExport } from '../exchange';
  import { playtestItem } from '../review';
  import { fightTroop } from '../scenarios';
  import { addIcons, addUnlockTime } from './columns';
  import type { Part } from './commands';
  import FindBar from './FindBar.svelte';
  import Footer from './Footer.svelte';
  import FormulaBar from './FormulaBar.svelte';
  import { UNFILTERED } from './look';
  import Panels, { type Panel } from './Panels.svelte';
  import { insertRows } from './rows';
  import { Sheet } from './sheet.svelte';
  import SheetGrid from './SheetGrid.svelte';
  import { SHORTCUTS } from './shortcuts';
  import ViewBar from './ViewBar.svelte';

  let { thing }: { thing: Thing } = $props();

  const sheet = new Sheet(untrack(() => thing.id));
  const { table, row, slot } = $derived(sheet);
  let grid = $state<SheetGrid>();
  let panel = $state.raw<Panel | null>(null);
  let isFinding = $state(false);
  let isReplacing = $state(false);
  let isFiltering = $state(false);
  /** A cell that was gone to is ready for typing as soon as the grid is there. */
  let wantsFocus = $state(false);
  let wantsIcon = $state(false);

  async function arrive({ row, column }: Page) {
    const line = row == null ? 0 : ((await sheet.run(() => sheet.uncover(row))) ?? 0);
    if (column) sheet.moveToColumn(column, line);
    else sheet.moveTo({ row: line, column: 0 });
    if (row == null) panel = column ? { of: 'column' } : null;
    wantsFocus = row != null;
  }

  $effect(() => {
    const { page } = navigation;
    untrack(() => arrive(page));
  });

  $effect(() => {
    if (!wantsFocus || !grid || sheet.loaded.stale) return;
    grid.focus();
    wantsFocus = false;
  });

  $effect(() => {
    const subject = row && slot ? ({ type: 'cell', row: row.id, column: slot.id } as const) : undefined;
    const column = slot && !slot.is_key && ({ kind: 'column', id: slot.id, name: slot.name } as const);
    navigation.selection = { subject, thing: column || thing };
  });

  const FIRST_FIELDS: Record<Part, string> = {
    row: '[aria-label="Row form"] .field input',
    column: '[aria-label="Column settings"] header button:last-child',
    find: '[role=search] input',
    replace: '[role=search] input',
    filter: '[aria-label=Condition]',
  };

  async function show(part: Part, column?: string) {
    if (part === 'row' || part === 'column') panel = { of: part, column };
    else if (part === 'filter') isFiltering = true;
    else [isFinding, isReplacing] = [true, part === 'replace'];
    // Child rows and a new column's name take the focus themselves.
    if (column) return;
    await tick();
    const field = document.querySelector<HTMLElement>(`main ${FIRST_FIELDS[part]}`);
    field?.focus();
    if (field instanceof HTMLInputElement) field.select();
  }

  /** The row form would begin at the key, and a path that is typed there would rename the row. */
  async function startIcons() {
    if (!(await addIcons(sheet))) return;
    panel = { of: 'row' };
    wantsIcon = true;
  }

  $effect(() => {
    const column = table?.columns.find(({ holds_icons }) => holds_icons);
    if (!wantsIcon || !column || sheet.loaded.stale) return;
    wantsIcon = false;
    const field = `[aria-label="Row form"] [data-field="${CSS.escape(column.name)}"] input`;
    void tick().then(() => document.querySelector<HTMLElement>(field)?.focus());
  });

  function closePanel() {
    grid?.focus();
    panel = null;
  }

  function stopFinding() {
    grid?.focus();
    isFinding = false;
  }

  function addRow() {
    grid?.focus();
    return insertRows(sheet, null);
  }

  /** These work wherever the focus is on the page. */
  function onkeydown(event: KeyboardEvent) {
    const part = (['find', 'replace', 'filter'] as const).find((id) => pressed(event, SHORTCUTS[id].keys));
    if (!part || event.defaultPrevented || isOverlayOpen()) return;
    event.preventDefault();
    void show(part);
  }

  const menu = $derived([
    ...(grid?.commands().rowMenu() ?? []),
    { label: 'Add unlock time…', icon: icons.UnlockIcon, run: () => addUnlockTime(sheet), apart: true },
    ...(table?.columns.some(({ holds_icons }) => holds_icons)
      ? []
      : [{ label: 'Add icons', icon: icons.ImageIcon, run: () => startIcons() }]),
    playtestItem(thing.id),
    { label: 'Table settings', icon: icons.SettingsIcon, run: () => (panel = { of: 'table' }) },
  ]);
</script>

<svelte:window {onkeydown} />

<PageHeader
  icon={icons.TableIcon}
  title={thing}
  summary={table && [count(table.row_count, 'row'), table.note].filter(Boolean).join(' · ')}
  {menu}
>
  {#if table?.holds_troops && sheet.row}
    {const { id, key } = $derived(sheet.row)}
    <Button
      icon={icons.ScenarioIcon}
      title="The starting party against {key}"
      onclick={() => reported(fightTroop(id))}
    >
      Open as a fight
    </Button>
  {/if}
  <Button look="quiet" icon={icons.AddIcon} title="Add a row" onclick={addRow}>Row</Button>
  <Button
    look="quiet"
    icon={icons.AddIcon}
    title="Add a column"
    onclick={() => grid?.commands().insertColumn()}
  >
    Column
  </Button>
  <Button look="quiet" icon={icons.ChartIcon} onclick={() => addThing('chart')}>Chart</Button>
  <Button look="quiet" icon={icons.ImportIcon} onclick={chooseImport}>Import</Button>
  <Button look="quiet" icon={icons.ExportIcon} onclick={() => openExport()}>Export</Button>
</PageHeader>

<FormulaBar {sheet}>
  <Button
    icon={icons.SearchIcon}
    title={tooltip(SHORTCUTS.find)}
    aria-pressed={isFinding}
    onclick={() => (isFinding ? stopFinding() : show('find'))}
  />
  <Button
    icon={icons.FilterIcon}
    title="Sort, filter and group"
    onclick={(event) => openMenu(event, grid?.commands().viewMenu() ?? [])}
  />
  <Button
    icon={icons.FormIcon}
    title={tooltip(SHORTCUTS.rowForm)}
    aria-pressed={panel?.of === 'row'}
    onclick={() => (panel?.of === 'row' ? closePanel() : show('row'))}
  />
</FormulaBar>
{#if isFinding}<FindBar {sheet} bind:isReplacing close={stopFinding} />{/if}
<ViewBar {sheet} bind:isFiltering />

<div class="body">
  <div class="middle fill">
    {#if sheet.loaded.failure}
      <div class="sheet"><Notice boxed>{sheet.loaded.failure.message}</Notice></div>
    {:else if table}
      <SheetGrid bind:this={grid} label={thing.name} {sheet} {show} />
      {#if sheet.lineCount === 0}
        <div class="nothing">
          {#if table.row_count === 0}
            <Empty
              icon={icons.TableIcon}
              title="No rows yet"
              text="A table has a row for each item, monster or skill. Type in the line above, or paste cells there from a spreadsheet."
            >
              <Button look="primary" icon={icons.AddIcon} onclick={addRow}>Add the first row</Button>
              <Button icon={icons.ImportIcon} onclick={chooseImport}>Import a spreadsheet</Button>
            </Empty>
          {:else}
            <Empty
              icon={icons.FilterIcon}
              title="No row passes the filter"
              text="The rows are still in the table."
            >
              <Button onclick={() => sheet.restyle(UNFILTERED)}>Clear the filter</Button>
            </Empty>
          {/if}
        </div>
      {/if}
      <Footer {sheet} />
    {/if}
  </div>
  {#if panel}<Panels {sheet} {panel} close={closePanel} />{/if}
</div>

<style>
  .body {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  .middle {
    position: relative;
    min-width: 0;
  }
  /* A click beside the buttons reaches the grid, which is then ready for a paste. */
  .nothing {
    position: absolute;
    inset: 60px 0 26px;
    display: flex;
    pointer-events: none;
  }
  .nothing :global(button) {
    pointer-events: auto;
  }
</style>
