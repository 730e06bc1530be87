<!-- Shows what merging another version would change, and asks about each conflict, before anything is stored. -->
<script lang="ts">
  import type { ChangeLine, Merge, MergePreview, MergeSide, MergeSource } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import { componentJob } from '../../backend/job.svelte';
  import Button from '../../design/Button.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { reported, toasts } from '../../design/toasts.svelte';
  import { count, numbers } from '../../lib/numbers';
  import { fileName } from '../../lib/paths';
  import { pickProject } from '../../project/files';
  import Progress from '../../project/Progress.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Conflicts from './Conflicts.svelte';

  let { source, close }: { source: MergeSource; close: () => void } = $props();

  const job = componentJob();
  let base = $state<string>();
  let settled = $state.raw<Omit<Merge, 'source'>>({ choices: {} });
  let refused = $state<string | null>(null);
  let isMerging = $state(false);

  const request = $derived({ ...settled, source: source.from === 'copy' ? { ...source, base } : source });
  const trial = query('preview_merge', () => (isMerging ? null : request), job);
  // The last one stays in sight while the merge runs.
  let preview = $state.raw<MergePreview>();
  $effect(() => {
    if (!isMerging && (trial.value || trial.failure)) preview = trial.value;
  });
  const isBusy = $derived(isMerging || trial.stale);
  const words = $derived(
    source.from === 'copy'
      ? { title: `Merge ${fileName(source.path)}`, theirs: fileName(source.path), done: 'Merged.' }
      : source.from === 'git'
        ? {
            title: 'Finish git’s merge',
            theirs: 'The other branch',
            done: 'Merged. Now add the file in git, and commit.',
          }
        : {
            title: 'Bring back your changes',
            theirs: 'Your overwritten version',
            done: 'Your changes are back.',
          },
  );
  const titles = $derived({
    ours: source.from === 'displaced' ? 'The file now' : 'This project',
    theirs: words.theirs,
  });
  const isSettled = $derived(preview?.needs_base === false && preview.unsettled_count === 0);

  function choose(key: string, side: MergeSide) {
    settled = { ...settled, choices: { ...settled.choices, [key]: side } };
  }

  function outcome({ change, old, new: next }: ChangeLine) {
    return change === 'added' || change === 'removed'
      ? old || next
      : `${old || 'blank'} → ${next || 'blank'}`;
  }

  async function chooseBase() {
    base = (await reported(pickProject('Choose what both began from'))) ?? base;
  }

  async function run() {
    const bringsNothing = source.from === 'displaced' && preview?.is_empty;
    isMerging = true;
    refused = await refusal(project.edit('merge', request, job));
    if (refused) return void (isMerging = false);
    if (bringsNothing) toasts.show('info', 'Nothing was brought back. The file stays as it is.');
    else toasts.show('good', words.done);
    close();
  }
</script>

<Dialog
  manual="teams"
  title={words.title}
  action={{ label: 'Merge', run, disabled: !isSettled || isBusy }}
  width={860}
  {close}
>
  <!-- It takes the focus from Close, which a second Enter in the file dialog would press. -->
  <div
    class={['stack body scrolls', { tall: preview?.conflict_count }]}
    tabindex="-1"
    data-autofocus
    aria-busy={isBusy}
  >
    {#if refused ?? trial.failure}<Notice boxed>{refused ?? trial.failure?.message}</Notice>{/if}
    {#if preview?.needs_base || (base && trial.failure)}
      <Notice boxed tone="info">
        The two histories do not reach back to where these copies parted. To tell who changed what, Prumo
        needs the version that both began from.
      </Notice>
      <div><Button onclick={chooseBase}>Choose that version…</Button></div>
    {:else if preview}
      {#if preview.conflict_count > 0}
        <div class="row">
          <h3 class="grow">
            {count(preview.conflict_count, 'conflict')}
            <span class="hint">
              {isSettled ? 'all settled' : `${numbers.full(preview.unsettled_count)} to settle`}
            </span>
          </h3>
          <Button small onclick={() => (settled = { choices: {}, prefer: 'ours' })}>
            Keep all on the left
          </Button>
          <Button small onclick={() => (settled = { choices: {}, prefer: 'theirs' })}>
            Take all on the right
          </Button>
        </div>
        <Conflicts conflicts={preview.conflicts} {titles} {choose} />
        {#if preview.conflict_count > preview.conflicts.length}
          <p class="hint">
            The first {preview.conflicts.length} are listed. Settle all, and then pick exceptions.
          </p>
        {/if}
      {/if}
      {#if isSettled}
        {#each preview.errors as error, index (index)}
          <Notice boxed tone="warn">
            Together, the changes make an error, to mend after the merge. {error}
          </Notice>
        {/each}
        {#each preview.notes as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
      {/if}
      {#if preview.change_count > 0}
        <h3>
          {count(preview.change_count, 'change')} to take in
          <span class="hint">as one step that you can undo</span>
        </h3>
        <ul class="card flex-none" aria-label="Changes to take in">
          {#each preview.changes as line, index (index)}
            <li>
              <span class="soft change">{line.change}</span>
              <span class="clip" title={line.place}>{line.place}</span>
              <span class="clip" title={outcome(line)}>{outcome(line)}</span>
            </li>
          {/each}
          {#if preview.change_count > preview.changes.length}
            <li class="hint">and more</li>
          {/if}
        </ul>
      {:else if preview.conflict_count === 0}
        <p class="soft">
          {preview.is_empty
            ? 'This project has all of those changes already.'
            : 'Only snapshots, variants or comments come in.'}
        </p>
      {/if}
    {:else if !trial.failure}
      <p class="soft">Comparing…</p>
    {/if}
  </div>
  <div class="progress">
    {#if isBusy}<Progress {job} onstop={close} />{/if}
  </div>
</Dialog>

<style>
  .body {
    min-height: 96px;
    max-height: min(440px, 100vh - 264px);
    outline: none;
    /* Leaves room for the scroll bar. */
    margin-right: calc(-1 * var(--space-3));
    padding-right: var(--space-3);
  }
  .tall {
    /* Settling a conflict changes the list below it, and the buttons must stay where they are. */
    height: 100vh;
  }
  .progress {
    /* Its place is kept, so that nothing jumps when it comes. */
    height: 24px;
    margin-block: calc(-1 * var(--space-1)) calc(-1 * var(--space-3));
  }
  h3 .hint {
    margin-left: var(--space-1);
    font-weight: normal;
  }
  li {
    display: grid;
    grid-template-columns: 72px minmax(0, 2fr) minmax(0, 3fr);
    gap: var(--space-2);
    padding: 6px var(--space-3);
  }
  .change::first-letter {
    text-transform: uppercase;
  }
</style>
