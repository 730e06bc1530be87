<script lang="ts">
  import { call } from '../../backend/shell';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import { project } from '../../project/project.svelte';
  import { Query } from '../../project/query.svelte';
  import type { Sheet } from './sheet.svelte';

  let { sheet, close }: { sheet: Sheet; close: () => void } = $props();

  const option = ({ id, name }: { id: string; name: string }) => ({ value: id, label: name });
  const levels = $derived(
    sheet.columnsIn(0).filter(({ column_type }) => ['whole', 'number'].includes(column_type)),
  );
  // Only a curve with pacing can tell the time.
  const paced = new Query(
    () => project.outline.curves,
    async (curves) => {
      const answers = curves.map(({ id }) =>
        call('levels', { id, start: 0, count: 1, what_if: [] }).catch(() => undefined),
      );
      const firsts = await Promise.all(answers);
      return curves.filter((_, at) => firsts[at]?.[0]?.hours.type === 'number');
    },
  );

  let level_column = $derived((levels.find(({ id }) => id === sheet.slot?.id) ?? levels[0])?.id ?? '');
  let curve = $derived(paced.value?.[0]?.id ?? '');

  async function run() {
    const added = await sheet.run(() => project.edit('add_unlock_column', { level_column, curve }));
    if (added?.created) sheet.moveToColumn(added.created);
    close();
  }
</script>

<Dialog
  title="Add unlock time"
  action={{ label: 'Add column', run, disabled: !level_column || !curve, focus: true }}
  {close}
>
  <p class="soft">A computed column with the estimated play time at which each row's level is reached.</p>
  {#if levels.length === 0}
    <Notice tone="warn">First add a number column with the level at which each row unlocks.</Notice>
  {:else if paced.value?.length === 0}
    <Notice tone="warn">No curve has pacing yet. Open the XP curve, and fill in its Pacing settings.</Notice>
  {:else}
    <div class="pairs">
      <span class="soft">Level column</span>
      <Picker
        label="Level column"
        options={levels.map(option)}
        value={level_column}
        onpick={(id) => (level_column = id)}
      />
      <span class="soft">XP curve</span>
      <Picker
        label="XP curve"
        options={paced.value?.map(option) ?? []}
        value={curve}
        onpick={(id) => (curve = id)}
      />
    </div>
  {/if}
</Dialog>

<style>
  .pairs {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: var(--space-2) var(--space-4);
  }
</style>
