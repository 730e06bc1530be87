<script lang="ts">
  import type { Exported, ExportFormat, Item } from '../../backend/bindings';
  import { asFailure } from '../../backend/failure';
  import { componentJob } from '../../backend/job.svelte';
  import { call, pickFile } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { openOverlay } from '../../design/overlay';
  import { reported, toasts } from '../../design/toasts.svelte';
  import { fileName, folderOf } from '../../lib/paths';
  import { navigation } from '../../project/navigation.svelte';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { addThing } from '../../project/things';
  import { profileFields, type Choice } from './choice';
  import type { Question } from './consent';
  import ConsentDialog from './ConsentDialog.svelte';
  import type { Other } from './exchange';
  import ExportChoices from './ExportChoices.svelte';
  import ExportResult from './ExportResult.svelte';
  import { lastFolders, lastFormats, lastImport, profileFolder } from './folders';

  let { other, close }: { other?: Other; close: () => void } = $props();

  const { outline } = project;
  const job = componentJob();
  const sheets = [...outline.tables, ...outline.curves];
  const open = sheets.filter(({ id }) => id === navigation.thing?.id).map(({ id }) => id);
  const formats = query('export_formats', () => ({}));
  const sources = query('export_sources', () => ({}));

  let lastFolder = $state(lastFolders.get(outline.path));
  let picked = $state.raw<Choice>();
  const choice = $derived.by<Choice>(() => {
    const last = lastFormats.get(outline.path);
    // A table that came from an engine's files most likely goes back there, with the others that did.
    const meant = sources.value?.filter(({ id }) => open.length === 0 || open.includes(id));
    const own = meant?.find((it) => it.own_format)?.own_format;
    const format = last?.format ?? own ?? (open.length > 0 ? 'csv' : 'json');
    return picked ?? { things: format === own ? [] : open, columns: [], options: [], format, ...last };
  });
  const format = $derived(formats.value?.find(({ name }) => name === choice.format));
  let error = $state<string | null>(null);
  let isWriting = $state(false);
  let warned = $state.raw<Exported>();

  function askWhere({ label, ending, is_file_each, needs_originals }: ExportFormat) {
    const one = sheets.find(({ id }) => choice.things.join() === id);
    const where = { kind: label, extensions: [ending], folder: lastFolder ?? folderOf(outline.path) };
    if (needs_originals) {
      const folder = lastImport.folder ?? where.folder;
      return pickFile({ ...where, folder, title: 'Choose the folder that was imported', is_folder: true });
    }
    const isCode = ({ id }: Item) => choice.things.includes(id);
    return (is_file_each && !one) || [...outline.rules, ...outline.scenarios].some(isCode)
      ? pickFile({ ...where, title: 'Export to a folder', is_folder: true })
      : pickFile({ ...where, title: 'Export to a file', save_as: `${one?.name ?? 'balance'}.${ending}` });
  }

  async function write(path: string, replace: boolean) {
    isWriting = true;
    await project.settled();
    const exported = await job.call('export', { ...choice, path, of: other?.version, replace });
    const { files, warnings } = exported;
    lastFolder = format?.needs_originals ? path : folderOf(files[0] ?? path);
    lastFolders.set(outline.path, lastFolder);
    lastFormats.set(outline.path, { format: choice.format, options: choice.options });
    if (warnings.length > 0) return void (warned = exported);
    const what = files.length > 2 ? `${files.length} files` : files.map(fileName).join(' and ');
    toasts.show('good', files.length > 0 ? `Exported ${what}.` : 'No file needed a change.');
    close();
  }

  async function save(path: string, replace = false) {
    const failure = await write(path, replace).catch(asFailure);
    isWriting = false;
    if (!failure || failure.code === 'stale') return;
    const { code, message } = failure;
    if (code !== 'would_replace') error = message;
    else openOverlay<Question>(ConsentDialog, { code, message, agree: () => save(path, true) });
  }

  async function run() {
    error = null;
    // What is exported must not change under the user while they choose where.
    picked = choice;
    const chosen = (await reported(call('export_formats', {})))?.find(({ name }) => name === choice.format);
    const path = chosen && (await reported(askWhere(chosen)));
    if (path) await save(path);
  }

  async function keep() {
    const fields = profileFields(choice);
    const folder = lastFolder && (await reported(profileFolder(lastFolder)));
    close();
    await addThing('profile', folder ? { ...fields, folder } : fields);
  }
</script>

{#snippet keeping()}
  <div class="row keeping">
    <Button small onclick={keep}>Save as a profile</Button>
    <span class="hint clip" title={lastFolder}>
      Then one click runs it again{lastFolder ? `, into ${lastFolder}` : '.'}
    </span>
  </div>
{/snippet}

<Dialog
  manual="export"
  title={warned ? 'Exported, with warnings' : `Export ${other?.name ?? ''}`.trim()}
  action={warned ? undefined : { label: 'Export…', run, focus: true }}
  width={620}
  {close}
>
  {#if warned}
    <ExportResult exported={warned} />
    {#if !other}{@render keeping()}{/if}
  {:else}
    <ExportChoices {choice} formats={formats.value ?? []} onchange={(changed) => (picked = changed)}>
      {#if !other}<span class="soft">Next time</span>
        {@render keeping()}{/if}
    </ExportChoices>
    {#if !other && outline.review.what_ifs?.length}<Notice tone="warn" boxed>
        The export will hold the what-ifs that you are trying.
      </Notice>{/if}
    {#if isWriting}<Progress {job} />{/if}
    {#if error}<Notice boxed>{error}</Notice>{/if}
  {/if}
</Dialog>

<style>
  .keeping {
    min-width: 0;
  }
</style>
