<!-- Follows what other programs do to the open file, and says so when work is at risk. -->
<script lang="ts">
  import type { FileState } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import { CloseIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import { reported, toasts } from '../../design/toasts.svelte';
  import { count } from '../../lib/numbers';
  import { fileName } from '../../lib/paths';
  import { mayReload } from '../../lib/typing';
  import { project } from '../../project/project.svelte';
  import { openBackups, saveCopy } from '../files';
  import { openMerge } from './team';

  // Asking works on network drives and across a replaced file, where the system's notifications do not.
  const ASK_EVERY_MS = 700;
  /** A file that is being replaced is missing, or half written, for a moment. */
  const FAILURES_FORGIVEN = 2;

  let file = $state.raw<FileState>();
  let failures = $state(0);
  const name = $derived(fileName(project.outline.path));

  async function look() {
    file = await call('file_state', {});
    failures = file.trouble ? failures + 1 : 0;
    if (file.is_reloaded && !file.displaced) toasts.show('info', `Another program changed ${name}.`);
    for (const warning of file.warnings) toasts.show('warn', warning);
    // A change that was refused may have read the file again too.
    await project.stored();
    if (file.revision > project.revision && mayReload()) await project.refresh();
  }

  $effect(() => {
    let isShown = true;
    void (async () => {
      while (isShown) {
        await new Promise((resume) => setTimeout(resume, ASK_EVERY_MS));
        // The next look tells of whatever went wrong with this one.
        if (isShown) await look().catch(() => {});
      }
    })();
    return () => (isShown = false);
  });
</script>

{#if file?.trouble && failures > FAILURES_FORGIVEN}
  <section class="row bad" aria-label="File">
    <div class="grow">
      <Notice>{file.trouble} You see the project as it last was, and changes cannot be stored.</Notice>
    </div>
    <Button small onclick={() => reported(saveCopy())}>Save a copy…</Button>
    <Button small onclick={() => openBackups(project.outline.path, file?.trouble ?? undefined)}>
      Restore a backup…
    </Button>
  </section>
{:else if file?.displaced}
  <section class="row" aria-label="File">
    <div class="grow">
      <Notice tone="warn">
        {name} was replaced by a version that lacks your latest changes.
        {#if file.displaced.copy}Yours is kept as {file.displaced.copy}.{/if}
      </Notice>
    </div>
    <Button small onclick={() => openMerge({ from: 'displaced' })}>Bring them back…</Button>
    <Button
      small
      icon={CloseIcon}
      title="Dismiss"
      onclick={() => reported(call('dismiss_displaced', {}).then(look))}
    />
  </section>
{/if}
{#if file?.conflicts && !file.trouble}
  <section class="row" aria-label="Open conflicts">
    <div class="grow">
      <Notice tone="warn">
        A merge left {count(file.conflicts, 'conflict')} to settle. Until then, the project fails its check.
      </Notice>
    </div>
    <Button small onclick={() => openMerge({ from: 'git' })}>Settle…</Button>
  </section>
{/if}

<style>
  section {
    flex: none;
    padding: var(--space-2) var(--space-3);
    border-bottom: var(--line);
    background: var(--warn-wash);
  }
  .bad {
    background: var(--bad-wash);
  }
</style>
