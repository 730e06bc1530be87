<script lang="ts">
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { toasts } from '../../design/toasts.svelte';
  import { locale } from '../../lib/numbers';
  import { fileName } from '../../lib/paths';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';

  interface Props {
    path: string;
    /** Why the file cannot be read, if it cannot. */
    trouble?: string;
    close: () => void;
  }

  let { path, trouble, close }: Props = $props();

  const list = query('backups', () => ({ path }));
  const backups = $derived(list.value?.backups ?? []);
  let picked = $state<number>();
  /** The file is lost, but the window still has the project, with changes that no backup may hold. */
  const offersShown = $derived(trouble !== undefined && project.isOpen && project.outline.path === path);
  const chosen = $derived(
    backups.find(({ number }) => number === picked) ?? (offersShown ? undefined : backups.at(0)),
  );
  const canRestore = $derived(offersShown || chosen !== undefined);

  const calendar = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
  const digits = new Intl.NumberFormat(locale, { maximumSignificantDigits: 3 });
  const size = (bytes: number) =>
    bytes < 1e6 ? `${digits.format(bytes / 1e3)} kB` : `${digits.format(bytes / 1e6)} MB`;

  async function restore() {
    const backup = chosen;
    const isAnother = project.outline.path !== path;
    await project.settled();
    await project.edit('restore_backup', { path, number: backup?.number });
    if (isAnother) navigation.go();
    const what = backup
      ? `the backup of ${calendar.format(backup.time * 1000)}`
      : 'the project as you see it';
    toasts.show('good', `Restored ${what}.`);
    close();
  }
</script>

<Dialog
  manual="backups"
  title="Restore a backup of {fileName(path)}"
  width={560}
  action={{ label: 'Restore', run: restore, disabled: !canRestore }}
  {close}
>
  {#if trouble}<Notice boxed>{trouble}</Notice>{/if}
  {#if canRestore}
    <p class="soft">
      {trouble
        ? 'What you choose takes the place of the file. A damaged file is kept beside it, under another name.'
        : 'The project goes back to how it was then. You can undo this.'}
    </p>
    <div class="list scrolls" role="radiogroup" aria-label="Backups">
      {#if offersShown}
        <label class={['item', { chosen: !chosen }]}>
          <input
            type="radio"
            name="backup"
            checked={!chosen}
            onchange={() => (picked = undefined)}
            {@attach (input) => input.focus()}
          />
          <span class="flex-none medium">The project as you see it</span>
          <span class="grow clip soft">With your latest changes</span>
        </label>
      {/if}
      {#each backups as { number, time, step, bytes }, index (number)}
        <label class={['item', { chosen: number === chosen?.number }]}>
          <input
            type="radio"
            name="backup"
            checked={number === chosen?.number}
            onchange={() => (picked = number)}
            {@attach (input) => void (index === 0 && !offersShown && input.focus())}
          />
          <span class="number hint figure right">{number}</span>
          <span class="figure flex-none medium">{calendar.format(time * 1000)}</span>
          <span class="grow clip soft" title={step}>{step ?? 'Before any change'}</span>
          <span class="hint figure">{size(bytes)}</span>
        </label>
      {/each}
    </div>
    {#if list.value?.folder}<p class="hint folder selectable">Kept in {list.value.folder}</p>{/if}
  {:else if list.value}
    <p class="soft">
      {list.value.folder === null
        ? 'Backups are turned off, since PRUMO_BACKUPS is empty.'
        : 'This project has no backups yet. One is made after your first change, every five minutes while you work, and when you close it.'}
    </p>
  {/if}
  {#if list.failure}<Notice>{list.failure.message}</Notice>{/if}
</Dialog>

<style>
  .list {
    flex: none;
    max-height: 264px;
    padding: var(--space-1);
    border: var(--line);
    border-radius: var(--radius);
  }
  .item {
    gap: var(--space-3);
  }
  .number {
    min-width: 2ch;
  }
  .folder {
    overflow-wrap: anywhere;
  }
</style>
