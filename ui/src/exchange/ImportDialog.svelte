<!-- Shows what an import would do before anything is stored. -->
<script lang="ts">
  import type { DecimalMark } from '../backend/bindings';
  import { asFailure } from '../backend/failure';
  import Advanced from '../design/Advanced.svelte';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import Segmented from '../design/Segmented.svelte';
  import { toasts } from '../design/toasts.svelte';
  import Toggle from '../design/Toggle.svelte';
  import { fileName } from '../lib/paths';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import ImportCounts from './ImportCounts.svelte';

  let { path, close }: { path: string; close: () => void } = $props();

  let name = $state('');
  let decimal = $state<DecimalMark>();
  let legacy = $state(false);
  let refused = $state<string | null>(null);

  const request = $derived({ path, name: name.trim() || undefined, decimal, legacy });
  const trial = query('import', () => ({ ...request, dry_run: true }));
  const isAmbiguous = $derived(trial.failure?.code === 'ambiguous_numbers');
  const items = $derived(trial.value?.items ?? []);

  async function run() {
    try {
      const imported = await project.import({ ...request, dry_run: false });
      navigation.goTo({ id: imported.items[0]?.id });
      toasts.show('good', `Imported ${fileName(path)}.`);
      close();
    } catch (error) {
      refused = asFailure(error).message;
    }
  }
</script>

<Dialog
  title="Import {fileName(path)}"
  action={{ label: 'Import', run, disabled: !trial.value }}
  width={500}
  {close}
>
  {#if trial.failure}
    <Notice boxed tone={isAmbiguous ? 'warn' : 'bad'}>{trial.failure.message}</Notice>
  {:else if !trial.value}
    <p class="soft">Reading the file…</p>
  {/if}

  {#if isAmbiguous || decimal}
    <div class="row">
      <span class="grow">Which mark comes before the decimals?</span>
      <Segmented
        label="Decimal mark"
        options={[
          { value: 'point', label: 'Point: 1,234.5' },
          { value: 'comma', label: 'Comma: 1.234,5' },
        ]}
        bind:value={decimal}
      />
    </div>
  {/if}

  <div class="stack" aria-busy={trial.stale}>
    {#each items as item, index (index)}<ImportCounts {item} />{/each}
    {#each trial.value?.notes ?? [] as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
  </div>

  <label class="stack named">
    <span class="heading">Import as</span>
    <input
      class="box"
      aria-label="Import as"
      spellcheck="false"
      placeholder={items[0]?.name}
      data-autofocus
      bind:value={name}
    />
    <span class="hint">
      A name that is already in the project is updated, row by row. You can undo the import.
    </span>
  </label>

  {#if trial.value?.has_legacy_reading || legacy}
    <Advanced>
      <div class="row">
        <p class="grow">
          Read the preset as GDD Manager does <br /><span class="hint">
            It becomes a formula that gives that tool's values.
          </span>
        </p>
        <Toggle label="Read as GDD Manager does" on={legacy} ontoggle={(on) => (legacy = on)} />
      </div>
    </Advanced>
  {/if}
  {#if refused}<Notice boxed>{refused}</Notice>{/if}
</Dialog>

<style>
  .named {
    gap: var(--space-1);
  }
  .stack:empty {
    display: none;
  }
</style>
