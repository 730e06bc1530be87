<script lang="ts">
  import type { Exported, ExportFormat } from '../backend/bindings';
  import { asFailure } from '../backend/failure';
  import { call, pickFile } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { toasts } from '../design/toasts.svelte';
  import { fileName, folderOf } from '../lib/paths';
  import { navigation } from '../project/navigation.svelte';
  import Progress from '../project/Progress.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import { addThing } from '../project/things';
  import { profileFields, type Choice } from './choice';
  import type { Other } from './exchange';
  import ExportChoices from './ExportChoices.svelte';
  import ExportResult from './ExportResult.svelte';

  let { other, close }: { other?: Other; close: () => void } = $props();

  const { outline } = project;
  const sheets = [...outline.tables, ...outline.curves];
  const open = sheets.filter(({ id }) => id === navigation.thing?.id).map(({ id }) => id);
  const formats = query('export_formats', () => ({}));

  let choice = $state.raw<Choice>({
    things: open,
    columns: [],
    format: open.length > 0 ? 'csv' : 'json',
    options: [],
  });
  let error = $state<string | null>(null);
  let isWriting = $state(false);
  let warned = $state.raw<Exported>();

  function askWhere({ label, ending, is_file_each }: ExportFormat) {
    const one = sheets.find(({ id }) => choice.things.join() === id);
    const where = { kind: label, extensions: [ending], folder: folderOf(outline.path) };
    return is_file_each && !one
      ? pickFile({ ...where, title: 'Export to a folder', is_folder: true })
      : pickFile({ ...where, title: 'Export to a file', save_as: `${one?.name ?? 'balance'}.${ending}` });
  }

  async function save() {
    const format = (await call('export_formats', {})).find(({ name }) => name === choice.format);
    const path = format && (await askWhere(format));
    if (!path) return;
    isWriting = true;
    await project.settled();
    const exported = await call('export', { ...choice, path, of: other?.version });
    if (exported.warnings.length > 0) return void (warned = exported);
    const { files } = exported;
    const what = files.length > 2 ? `${files.length} files` : files.map(fileName).join(' and ');
    toasts.show('good', `Exported ${what}.`);
    close();
  }

  async function run() {
    error = null;
    const failure = await save().catch(asFailure);
    if (failure && failure.code !== 'stale') error = failure.message;
    isWriting = false;
  }

  function keep() {
    const fields = profileFields(choice);
    close();
    return addThing('profile', fields);
  }
</script>

<Dialog
  title={warned ? 'Exported, with warnings' : `Export ${other?.name ?? ''}`.trim()}
  action={warned ? undefined : { label: 'Export…', run, focus: true }}
  width={620}
  {close}
>
  {#if warned}
    <ExportResult exported={warned} />
  {:else}
    <ExportChoices {choice} formats={formats.value ?? []} onchange={(changed) => (choice = changed)}>
      {#if !other}<span class="soft">Next time</span>
        <div class="row">
          <Button small onclick={keep}>Save as a profile</Button>
          <span class="hint">Then one click runs it again.</span>
        </div>{/if}
    </ExportChoices>
    {#if !other && outline.review.what_ifs?.length}<Notice tone="warn" boxed>
        The export will hold the what-ifs that you are trying.
      </Notice>{/if}
    {#if isWriting}<Progress />{/if}
    {#if error}<Notice boxed>{error}</Notice>{/if}
  {/if}
</Dialog>
