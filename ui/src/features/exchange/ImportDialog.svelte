<!-- Shows what an import would do before anything is stored. With no project open, importing makes one. -->
<script lang="ts">
  import type { ColumnType, ImportPreview } from '../../backend/bindings';
  import { asFailure } from '../../backend/failure';
  import { componentJob } from '../../backend/job.svelte';
  import Button from '../../design/Button.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { toasts } from '../../design/toasts.svelte';
  import { fileName } from '../../lib/paths';
  import { navigation } from '../../project/navigation.svelte';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import ImportChanges from './ImportChanges.svelte';
  import { DATE_ORDERS, MARKS, NEW_COLUMNS, noChoices, type Choices } from './importChoices';
  import ImportCounts from './ImportCounts.svelte';
  import ImportRows from './ImportRows.svelte';
  import ImportSettings from './ImportSettings.svelte';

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

<Dialog
  title="Import {fileName(path)}"
  action={{ label: 'Import', run, disabled: !preview || preview.refusal !== null || isImporting }}
  width={1060}
  {close}
>
  <div class="panes">
    <div class="stack" inert={isImporting}>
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
        <span class="hint">A name that the project has is updated, row by row. You can undo the import.</span>
      </label>
      {#if preview}<ImportSettings {preview} {choices} {choose} />{/if}
    </div>

    <div class="stack outcome" aria-busy={isBusy}>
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
      {#if preview}
        {#if preview.items.length > 0}<ImportCounts
            items={preview.items.slice(0, isOne && preview.columns.length > 0 ? 1 : undefined)}
          />{/if}
        {#each preview.notes as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
        {#if preview.changes.count > 0}<ImportChanges changes={preview.changes} />{/if}
        {#if isOne && preview.columns.length > 0}
          <ImportRows {preview} ontype={setType} />
          {#if preview.items.length > 1}<ImportCounts items={preview.items.slice(1)} />{/if}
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
    height: min(460px, 100vh - 264px);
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
  .offer {
    flex-wrap: wrap;
  }
  .named {
    gap: var(--space-1);
  }
</style>
