<!-- What the view does to the table, each part with a way to take it off. -->
<script lang="ts">
  import Button from '../../design/Button.svelte';
  import * as icons from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import Notice from '../../design/Notice.svelte';
  import FormulaEditor from '../../formula/FormulaEditor.svelte';
  import { count } from '../../lib/numbers';
  import { filterByValues, sortBy, toggleGroups } from './columns';
  import type { Column } from './layout';
  import { IN_ORDER, toggled, type Look } from './look';
  import type { Sheet } from './sheet.svelte';

  /** `isFiltering` shows the condition's editor while it is still empty. */
  let { sheet, isFiltering = $bindable() }: { sheet: Sheet; isFiltering: boolean } = $props();

  interface Chip {
    icon: icons.Icon;
    text: string;
    help: string;
    run: (event: MouseEvent) => void;
    without: Partial<Look>;
  }

  const { look } = $derived(sheet);
  const error = $derived(sheet.loaded.value?.filter_error);

  /** A column that is gone has no chip. */
  function about(id: string | null, chip: (column: Column) => Chip): Chip[] {
    const column = sheet.column(id);
    return column ? [chip(column)] : [];
  }

  function hiddenChip(): Chip[] {
    const hidden = look.hidden.flatMap((id) => sheet.column(id) ?? []);
    const items = hidden.map(({ id, heading }) => ({
      label: `Show ${heading}`,
      icon: icons.ShowIcon,
      run: () => sheet.restyle({ hidden: toggled(look.hidden, id) }),
    }));
    const text = count(hidden.length, 'hidden column');
    const run = (event: MouseEvent) => openMenu(event, items);
    return hidden.length
      ? [{ icon: icons.HideIcon, text, help: 'Show one', run, without: { hidden: [] } }]
      : [];
  }

  const chips = $derived([
    ...about(look.group_by, ({ id, heading }) => ({
      icon: icons.GroupIcon,
      text: `Grouped by ${heading}`,
      help: look.collapsed.length ? 'Expand all' : 'Collapse all',
      run: () => toggleGroups(sheet, id),
      without: { group_by: null, collapsed: [] },
    })),
    ...look.sort.flatMap((sort) =>
      about(sort.column, ({ id, heading }) => ({
        icon: sort.descending ? icons.SortDownIcon : icons.SortUpIcon,
        text: `Sorted by ${heading}`,
        help: 'Reverse',
        run: () => sortBy(sheet, id, !sort.descending),
        without: { sort: look.sort.filter((other) => other !== sort) },
      })),
    ),
    ...look.only.flatMap((only) =>
      about(only.column, (column) => ({
        icon: icons.FilterIcon,
        text: `${column.heading}: ${only.values.map((value) => value || 'blank').join(', ')}`,
        help: 'Choose the values',
        run: () => filterByValues(sheet, column),
        without: { only: look.only.filter((other) => other !== only) },
      })),
    ),
    ...hiddenChip(),
  ]);

  function clear(change: Partial<Look>) {
    isFiltering = false;
    sheet.restyle(change);
  }
</script>

{#if chips.length > 0 || look.filter || isFiltering}
  <div class="bar" role="group" aria-label="View">
    {#each chips as { icon: Glyph, text, help, run, without }, index (index)}
      <span class="row chip">
        <button type="button" class="row" title={help} onclick={run}>
          <Glyph /><span class="clip">{text}</span>
        </button>
        <Button small icon={icons.CloseIcon} title="Clear: {text}" onclick={() => sheet.restyle(without)} />
      </span>
    {/each}
    {#if look.filter || isFiltering}
      <div class="condition">
        <span class="hint">Where</span>
        <FormulaEditor
          quiet
          label="Condition"
          owner={sheet.view.table}
          isFilter
          value={look.filter}
          oncommit={(filter) => sheet.restyle({ filter: filter.trim() })}
        />
        <Button icon={icons.CloseIcon} title="Clear the condition" onclick={() => clear({ filter: '' })} />
      </div>
    {/if}
    <span class="end">
      {#if sheet.loaded.value?.is_outdated}
        <Button
          small
          icon={icons.ResetIcon}
          title="Rows stay where they are while you edit. Sort and filter them again"
          onclick={() => sheet.applyAgain()}
        >
          Apply again
        </Button>
      {/if}
      <Button small look="quiet" onclick={() => clear({ ...IN_ORDER, hidden: [] })}>Clear all</Button>
    </span>
    {#if error}<div class="error"><Notice tone="warn">All rows are shown. {error}</Notice></div>{/if}
  </div>
{/if}

<style>
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: flex-start;
    gap: var(--space-1) 6px;
    padding: var(--space-1) var(--space-2);
    border-bottom: var(--line);
  }
  .chip,
  .end {
    display: flex;
    gap: var(--space-1);
    margin-top: 2px;
  }
  .chip {
    gap: 0;
    max-width: 260px;
    padding-left: var(--space-2);
    border-radius: var(--radius);
    background: var(--accent-wash);
    color: var(--accent-ink);
    font-size: var(--text-sm);
  }
  .chip .row {
    gap: 6px;
  }
  .condition {
    display: flex;
    flex: 1 1 260px;
    gap: var(--space-1);
    min-width: 0;
  }
  .hint {
    padding: 0 var(--space-1) 0 var(--space-2);
    line-height: var(--control);
  }
  .end {
    margin-left: auto;
  }
  .error {
    width: 100%;
    padding: 0 var(--space-2);
  }
</style>
