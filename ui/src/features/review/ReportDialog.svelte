<script lang="ts">
  import type { Version } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import { componentJob } from '../../backend/job.svelte';
  import { pickFile } from '../../backend/shell';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { toasts } from '../../design/toasts.svelte';
  import { fileName, folderOf } from '../../lib/paths';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import VersionPicker from './VersionPicker.svelte';

  interface Props {
    of: Version;
    against: Version | null;
    runsFactor: number;
    close: () => void;
  }

  let { of, against, runsFactor, close }: Props = $props();

  const job = componentJob();
  let error = $state<string | null>(null);
  let isWriting = $state(false);

  async function save() {
    const own = project.outline.path;
    const save_as = fileName(own).replace(/(\.prumo)?$/, ' report.html');
    const path = await pickFile({
      title: 'Save the report',
      kind: 'Web page',
      extensions: ['html'],
      folder: folderOf(own),
      save_as,
    });
    if (!path) return;
    isWriting = true;
    await project.settled();
    await job.call('report', { path, of, against, runs_factor: runsFactor });
    isWriting = false;
    toasts.show('good', `Saved ${fileName(path)}.`);
    close();
  }

  async function run() {
    error = await refusal(save());
    isWriting = false;
  }
</script>

<Dialog title="Report" action={{ label: 'Save…', run, focus: true, disabled: isWriting }} {close}>
  <p class="soft">
    One HTML file with the targets, charts, changes and comments. It opens in any browser, with no network.
  </p>
  <div class="row">
    <span class="soft">About</span>
    <VersionPicker label="About" value={of} onpick={(version) => (of = version ?? of)} />
  </div>
  <div class="row">
    <span class="soft">Compared with</span>
    <VersionPicker
      label="Compared with"
      value={against}
      none="Nothing"
      onpick={(version) => (against = version)}
    />
  </div>
  {#if isWriting}<Progress {job} onstop={close} />{/if}
  {#if error}<Notice boxed>{error}</Notice>{/if}
</Dialog>

<style>
  span {
    width: 104px;
  }
</style>
