<script lang="ts">
  import { refusal } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { toasts } from '../design/toasts.svelte';
  import { locale } from '../lib/numbers';
  import { fileName } from '../lib/paths';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';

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
  const chosen = $derived(backups.find(({ number }) => number === picked) ?? backups.at(0));
  let error = $state<string | null>(null);

  const calendar = new Intl.DateTimeFormat(locale, { dateStyle: 'medium', timeStyle: 'short' });
  const digits = new Intl.NumberFormat(locale, { maximumSignificantDigits: 3 });
  const size = (bytes: number) =>
    bytes < 1e6 ? `${digits.format(bytes / 1e3)} kB` : `${digits.format(bytes / 1e6)} MB`;

  async function restore() {
    if (!chosen) return;
    const { number, time } = chosen;
    const isAnother = project.outline.path !== path;
    await project.settled();
    error = await refusal(project.edit('restore_backup', { path, number }));
    if (error) return;
    if (isAnother) navigation.go();
    toasts.show('good', `Restored the backup of ${calendar.format(time * 1000)}.`);
    close();
  }
</script>

<Dialog
  title="Restore a backup of {fileName(path)}"
  width={560}
  action={{ label: 'Restore', run: restore, disabled: !chosen }}
  {close}
>
  {#if trouble}<Notice boxed>{trouble}</Notice>{/if}
  {#if chosen}
    <p class="soft">
      {trouble
        ? 'The backup takes the place of the file. A damaged file is kept beside it, under another name.'
        : 'The project goes back to how it was then. You can undo this.'}
    </p>
    <div class="list" role="radiogroup" aria-label="Backups">
      {#each backups as { number, time, step, bytes }, index (number)}
        <label class={['item', { chosen: number === chosen.number }]}>
          <input
            type="radio"
            name="backup"
            checked={number === chosen.number}
            onchange={() => (picked = number)}
            {@attach (input) => void (index === 0 && input.focus())}
          />
          <span class="number hint figure">{number}</span>
          <span class="time figure">{calendar.format(time * 1000)}</span>
          <span class="grow clip soft" title={step}>{step ?? 'Before any change'}</span>
          <span class="hint figure">{size(bytes)}</span>
        </label>
      {/each}
    </div>
    <p class="hint folder">Kept in {list.value?.folder}</p>
  {:else if list.value}
    <p class="soft">
      {list.value.folder === null
        ? 'Backups are turned off, since PRUMO_BACKUPS is empty.'
        : 'This project has no backups yet. One is made after your first change, every five minutes while you work, and when you close it.'}
    </p>
  {/if}
  {#if error ?? list.failure}<Notice>{error ?? list.failure?.message}</Notice>{/if}
</Dialog>

<style>
  .list {
    flex: none;
    max-height: 264px;
    padding: var(--space-1);
    border: var(--line);
    border-radius: var(--radius);
    overflow: hidden auto;
  }
  .item {
    gap: var(--space-3);
  }
  .chosen {
    background: var(--accent-wash);
  }
  .number {
    min-width: 2ch;
    text-align: right;
  }
  .time {
    flex: none;
    font-weight: var(--medium);
  }
  .folder {
    overflow-wrap: anywhere;
    -webkit-user-select: text;
    user-select: text;
  }
</style>
