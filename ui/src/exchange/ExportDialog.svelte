<script lang="ts">
  import type { ExportFormat } from '../backend/bindings';
  import { refusal } from '../backend/failure';
  import { call, pickFile } from '../backend/shell';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import Segmented from '../design/Segmented.svelte';
  import { toasts } from '../design/toasts.svelte';
  import { fileName, folderOf } from '../lib/paths';
  import { thingsOf, type Thing } from '../project/kinds';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';

  let { close }: { close: () => void } = $props();

  let all = $state<ExportFormat[]>([]);
  void call('export_formats', {}).then((formats) => (all = formats));

  const { outline } = project;
  const whole: Thing = { kind: 'project', id: outline.id, name: outline.title };
  const things = [...thingsOf(outline, 'table'), ...thingsOf(outline, 'curve'), whole];

  let id = $state(navigation.thing?.id);
  let wanted = $state('csv');
  let error = $state<string | null>(null);

  const thing = $derived(things.find((thing) => thing.id === id) ?? whole);
  const formats = $derived(all.filter(({ kinds }) => thing === whole || kinds.includes(thing.kind)));
  const format = $derived(formats.find(({ name }) => name === wanted) ?? formats[0]);

  async function save() {
    if (!format) return;
    const path = await pickFile({
      title: 'Export to a file',
      kind: format.label,
      extensions: [format.ending],
      folder: folderOf(outline.path),
      save_as: `${thing.name}.${format.ending}`,
    });
    if (!path) return;
    await project.settled();
    const { warnings } = await call('export', {
      things: thing === whole ? [] : [thing.id],
      columns: [],
      format: format.name,
      options: [],
      path,
    });
    toasts.show('good', `Exported ${fileName(path)}.`);
    for (const warning of warnings) toasts.show('warn', warning);
    close();
  }

  const run = async () => (error = await refusal(save()));
</script>

<Dialog title="Export" action={{ label: 'Export…', run, focus: true }} width={420} {close}>
  <div class="choices">
    <span class="soft">What</span>
    <Picker
      label="What to export"
      options={things.map((option) => ({
        value: option.id,
        label: option === whole ? 'Everything' : option.name,
      }))}
      value={thing.id}
      onpick={(picked) => (id = picked)}
    />
    <span class="soft">Format</span>
    <Segmented
      label="Format"
      options={formats.map(({ name, label }) => ({ value: name, label }))}
      bind:value={() => format?.name, (picked) => (wanted = picked ?? wanted)}
    />
    <p class="hint">{format?.summary}</p>
  </div>
  {#if error}<Notice boxed>{error}</Notice>{/if}
</Dialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: 64px minmax(0, 1fr);
    align-items: center;
    gap: var(--space-2);
  }
  p {
    grid-column: 2;
  }
</style>
