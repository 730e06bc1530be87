<!-- Shows what an import would do before anything is stored. With no project open, importing makes one. -->
<script lang="ts">
  import type { ColumnType, ImportPreview } from '../../backend/bindings';
  import { asFailure } from '../../backend/failure';
  import { componentJob } from '../../backend/job.svelte';
  import Button from '../../design/Button.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import Tabs from '../../design/Tabs.svelte';
  import Toggle from '../../design/Toggle.svelte';
  import { toasts } from '../../design/toasts.svelte';
  import { numbers } from '../../lib/numbers';
  import { fileName } from '../../lib/paths';
  import { navigation } from '../../project/navigation.svelte';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import BlockSettings from './BlockSettings.svelte';
  import ImportChanges from './ImportChanges.svelte';
  import { DATE_ORDERS, MARKS, NEW_COLUMNS, noChoices, type Choices } from './importChoices';
  import ImportCounts from './ImportCounts.svelte';
  import ImportRows from './ImportRows.svelte';
  import ImportSettings from './ImportSettings.svelte';
  import SheetDrawing from './SheetDrawing.svelte';

  let { path, close }: { path: string; close: () => void } = $props();

  const job = componentJob();
  let choices = $state.raw(noChoices());
  let typedName = $state('');
  let isImporting = $state(false);
  let refused = $state<string | null>(null);

  const request = $derived({ ...choices, path, dry_run: false });
  const trial = query('preview_import', () => (isImporting ? null : request), job);
  // The last one stays in sight while the import runs.
  let preview = $state.raw<ImportPreview>();
  $effect(() => {
    preview = trial.value ?? (trial.failure ? undefined : preview);
  });
  const isBusy = $derived(isImporting || trial.stale);
  const isOne = $derived(preview?.sheet !== '*');
  const offered = $derived(isOne && preview?.items[0]?.is_new ? preview.similar_tables : []);

  const VIEWS = [
    { value: 'sheet', label: 'Sheet' },
    { value: 'rows', label: 'Rows' },
    { value: 'changes', label: 'Changes' },
  ] as const;
  let picked = $state<{ view?: (typeof VIEWS)[number]['value']; sheet?: string; block?: string }>({});
  const workbook = $derived(preview?.workbook);
  const hasRows = $derived(isOne && (preview?.columns.length ?? 0) > 0);
  const views = $derived(VIEWS.filter(({ value }) => value !== (hasRows ? 'changes' : 'rows')));
  const view = $derived.by(() => {
    const isPlain = hasRows && !choices.blocks && workbook?.sheets.flatMap((it) => it.blocks).length === 1;
    const usual = !workbook || isPlain ? 'rows' : 'sheet';
    return views.find(({ value }) => value === picked.view)?.value ?? usual;
  });
  const sheet = $derived(
    view === 'rows'
      ? undefined
      : (workbook?.sheets.find(({ title }) => title === picked.sheet) ??
          workbook?.sheets.find(({ blocks }) => blocks.some(({ summary }) => summary)) ??
          workbook?.sheets[0]),
  );
  const block = $derived(sheet?.blocks.find(({ id }) => id === picked.block) ?? sheet?.blocks[0]);
  const canRemove = $derived(preview?.items.some((item) => !item.is_new && item.kind !== 'constant'));

  function choose(changes: Partial<Choices>) {
    choices = { ...choices, ...changes };
    refused = null;
  }

  function setName(text: string) {
    typedName = text;
    choose({ ...NEW_COLUMNS, name: text.trim() || undefined });
  }

  function setType(column: string, column_type: ColumnType | null) {
    const others = choices.types.filter((it) => it.column !== column);
    const key = column_type || !choices.key?.includes(column) ? choices.key : undefined;
    choose({ key, types: [...others, { column, column_type }] });
  }

  async function run() {
    isImporting = true;
    try {
      if (!project.isOpen) await project.switchTo('new_project', { named_after: path });
      const imported = await project.import(request, job);
      navigation.goTo({ id: imported.items[0]?.id });
      toasts.show('good', `Imported ${fileName(path)}.`);
      close();
    } catch (error) {
      const failure = asFailure(error);
      if (failure.code === 'stale') close();
      refused = failure.message;
      isImporting = false;
    }
  }
</script>

{#snippet notes(preview?: ImportPreview)}
  {#each preview?.notes ?? [] as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
{/snippet}

<Dialog
  manual="import"
  title="Import {fileName(path)}"
  action={{ label: 'Import', run, disabled: !preview?.items.length || isImporting }}
  width={workbook ? 1200 : 1060}
  {close}
>
  <div class="panes" style:--tallest={workbook || preview?.first_table ? '720px' : '460px'}>
    <div class="stack" inert={isImporting}>
      {#if workbook && sheet}
        {#if block}
          {#key `${sheet.title} ${block.id}`}
            <BlockSettings
              {sheet}
              {block}
              choices={choices.blocks ?? workbook.choices}
              onchange={(blocks) => choose({ ...NEW_COLUMNS, blocks })}
            />
          {/key}
        {/if}
      {:else}
        <label class="stack named">
          <span class="heading">Import as</span>
          <input
            class="box"
            aria-label="Import as"
            spellcheck="false"
            placeholder={isOne ? preview?.items[0]?.name : 'The names in the file'}
            data-autofocus
            bind:value={() => typedName, setName}
          />
          <span class="hint">
            A name that the project has is updated, row by row. You can undo the import.
          </span>
        </label>
        {#if preview}<ImportSettings {preview} {choices} {choose} />{/if}
      {/if}
      {#if choices.remove_missing || canRemove}
        <div class="row">
          <span class="grow soft">Remove rows not in the file</span>
          <Toggle
            label="Remove rows not in the file"
            on={choices.remove_missing}
            ontoggle={(remove_missing) => choose({ remove_missing })}
          />
        </div>
      {/if}
    </div>

    <div class="stack outcome" aria-busy={isBusy}>
      {#if workbook}
        <div class="row">
          <span class="grow" data-live>
            {#if workbook.summary}
              <Notice tone={workbook.has_frozen ? 'warn' : 'good'}>{workbook.summary}</Notice>
            {/if}
          </span>
          {#if preview?.changes.count}<span class="hint">
              Values to replace: {numbers.full(preview.changes.count)}
            </span>{/if}
          <Segmented label="View" options={views} bind:value={() => view, (view) => (picked.view = view)} />
        </div>
      {/if}
      {#if refused ?? trial.failure}<Notice boxed>{refused ?? trial.failure?.message}</Notice>{/if}
      {#if preview?.refusal}
        <Notice boxed tone={preview.question ? 'warn' : 'bad'}>{preview.refusal}</Notice>
      {/if}
      {#if preview?.question === 'decimal'}
        <div class="row">
          <Segmented
            label="Decimal mark"
            options={MARKS}
            bind:value={() => choices.decimal, (decimal) => choose({ decimal })}
          />
        </div>
      {:else if preview?.question === 'day_first'}
        <div class="row">
          <Segmented
            label="Order of dates"
            options={DATE_ORDERS}
            bind:value={() => undefined, (order) => choose({ day_first: order === 'day' })}
          />
        </div>
      {/if}
      {#if offered.length > 0}
        <Notice boxed tone="info">
          <div class="row offer">
            This would make a new table, but its columns match {offered.length > 1 ? 'others' : 'another'}.
            {#each offered as name (name)}
              <Button small onclick={() => setName(name)}>Import into {name}</Button>
            {/each}
          </div>
        </Notice>
      {/if}
      {#if workbook && sheet && view === 'sheet'}
        {@render notes(preview)}
        {#if workbook.sheets.length > 1}
          <div class="sheets">
            <Tabs
              label="Sheets"
              tabs={workbook.sheets.map(({ title, blocks }) => ({
                key: title,
                label: title,
                hasProblem: blocks.some((it) => it.has_frozen),
              }))}
              current={sheet.title}
              onpick={(title) => (picked = { view, sheet: title })}
            />
          </div>
        {/if}
        {#key sheet.title}
          <SheetDrawing
            {sheet}
            selected={block?.id}
            onselect={(id) => (picked = { view, sheet: sheet.title, block: id })}
          />
        {/key}
      {:else if preview && hasRows}
        {#if preview.items.length > 0}<ImportCounts items={preview.items.slice(0, 1)} />{/if}
        {@render notes(preview)}
        {#if preview.changes.count > 0}<ImportChanges changes={preview.changes} short />{/if}
        <ImportRows {preview} ontype={setType} />
        {#if preview.items.length > 1}<ImportCounts items={preview.items.slice(1)} />{/if}
      {:else if preview}
        {#if preview.changes.count > 0}<ImportChanges changes={preview.changes} short={!workbook} />{/if}
        {#if preview.items.length > 0}<ImportCounts items={preview.items} short={!workbook} />{/if}
        {@render notes(preview)}
        {#if preview.first_table}
          <p class="heading">{preview.first_table.name}</p>
          <ImportRows preview={preview.first_table} />
        {/if}
      {/if}
    </div>
  </div>
  <div class="progress">
    {#if isImporting}<Progress {job} />{:else if isBusy}<Progress {job} onstop={close} />{/if}
  </div>
</Dialog>

<style>
  .panes {
    display: grid;
    grid-template-columns: 280px minmax(0, 1fr);
    gap: var(--space-5);
    height: min(var(--tallest), 100vh - 264px);
  }
  .panes > * {
    overflow: hidden auto;
    /* Leaves room for focus rings. */
    margin: -3px;
    padding: 3px;
  }
  .progress {
    /* Its place is kept, so that nothing jumps when it comes. */
    height: 24px;
    margin-block: calc(-1 * var(--space-1)) calc(-1 * var(--space-3));
  }
  .outcome {
    gap: var(--space-2);
  }
  .sheets {
    flex: none;
    overflow: auto hidden;
  }
  .offer {
    flex-wrap: wrap;
  }
  .named {
    gap: var(--space-1);
  }
</style>
