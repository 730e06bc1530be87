<script lang="ts">
  import type { Version } from '../../backend/bindings';
  import { componentJob } from '../../backend/job.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import { fileName } from '../../lib/paths';
  import { saveFile } from '../../project/files';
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
  let isWriting = $state(false);

  async function run() {
    const name = fileName(project.outline.path).replace(/(\.prumo)?$/, ' report.html');
    if (await saveFile('Save the report', 'Web page', name, write)) close();
  }

  async function write(path: string) {
    isWriting = true;
    await project.settled();
    await job
      .call('report', { path, of, against, runs_factor: runsFactor })
      .finally(() => (isWriting = false));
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
</Dialog>

<style>
  span {
    width: 104px;
  }
</style>
