<!-- Takes pasted points, and shows how they are read before they are used. -->
<script lang="ts">
  import type { PointList } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { numbers } from '../../lib/numbers';
  import { query } from '../../project/query.svelte';

  interface Props {
    title: string;
    id: string;
    list: PointList | null;
    take: (text: string, cumulative: boolean) => Promise<unknown>;
    close: () => void;
  }

  let { title, id, list, take, close }: Props = $props();

  const EXAMPLE = 'Level\tTotal\tTo next\n1\t0\t300\n2\t300\t600\n3\t900\t1,800';
  const FORMS = [
    { value: 'steps' as const, label: 'Per level', help: 'Each value is what it takes to leave its level' },
    { value: 'totals' as const, label: 'Running totals', help: 'Each value is the total to reach its level' },
  ];

  let text = $state('');
  let chosen = $state<boolean | null>(null);
  let refused = $state<string | null>(null);

  const reading = query('preview_points', () =>
    text.trim() ? { id, list, text, cumulative: chosen } : null,
  );
  const cumulative = $derived(chosen ?? reading.value?.cumulative);
  const form = $derived(cumulative === undefined ? undefined : cumulative ? 'totals' : 'steps');
  const error = $derived(refused ?? reading.failure?.message);

  function choose(form?: 'steps' | 'totals') {
    chosen = form === 'totals';
    refused = null;
  }

  async function run() {
    refused = await refusal(take(text, cumulative ?? false));
    if (!refused) close();
  }

  const shown = (value: number | null) => (value === null ? '–' : numbers.full(value));
</script>

<Dialog
  {title}
  action={{ label: 'Use these points', run, disabled: !reading.value }}
  isStale={reading.stale}
  {close}
>
  <p class="soft">Copy a table or a column from a spreadsheet or a wiki.</p>
  <textarea
    class={['box', { invalid: error }]}
    aria-label="Points"
    rows="7"
    placeholder={EXAMPLE}
    data-autofocus
    bind:value={text}
    oninput={() => (refused = null)}></textarea>
  <div class="row">
    <span class="soft">The values are</span>
    <Segmented label="The values are" options={FORMS} bind:value={() => form, choose} />
  </div>
  <div class="stack reading gap-2">
    {#if error}
      <Notice>{error}</Notice>
    {:else if reading.value}
      {const { levels, count, notes } = $derived(reading.value)}
      <table class="figure" aria-label="As read">
        <thead>
          <tr>
            <th class="field-label" scope="col">Level</th>
            <th class="field-label" scope="col">To the next level</th>
            <th class="field-label" scope="col">Total to reach it</th>
          </tr>
        </thead>
        <tbody>
          {#each levels as { level, to_next, total }, index (level)}
            <tr>
              <td>{count > levels.length && index === levels.length - 1 ? '… ' : ''}{level}</td>
              <td>{shown(to_next)}</td>
              <td>{shown(total)}</td>
            </tr>
          {/each}
        </tbody>
      </table>
      {#if notes.length > 0}<Notice tone="info">{notes.join(' ')}</Notice>{/if}
    {/if}
  </div>
</Dialog>

<style>
  textarea {
    flex: none;
    padding: var(--space-2);
    font: var(--text-sm) / 1.5 var(--font-mono);
    resize: none;
    white-space: pre;
  }
  /* Holds its room, so that the buttons do not move under the pointer. */
  .reading {
    min-height: 176px;
  }
  table {
    border-collapse: collapse;
    font-size: var(--text-sm);
  }
  th,
  td {
    padding: 3px var(--space-2);
    border-bottom: var(--line);
    text-align: right;
  }
</style>
