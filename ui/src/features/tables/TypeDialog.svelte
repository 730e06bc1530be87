<script lang="ts">
  import type { TypePreview } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { count } from '../../lib/numbers';
  import Examples from './Examples.svelte';

  interface Props {
    title: string;
    preview: TypePreview;
    apply: (asPoints: boolean) => Promise<unknown>;
    close: () => void;
  }

  let { title, preview, apply, close }: Props = $props();
  const { converted, failing, examples, notes, percent } = $derived(preview);
  let meaning = $derived(percent?.is_likely_points ? 'points' : 'fraction');
  const run = () => apply(meaning === 'points').then(close);
</script>

<Dialog
  {title}
  action={{ label: failing ? 'Change anyway' : 'Change type', run, focus: true }}
  width={520}
  {close}
>
  {#if percent}
    <div class="row">
      <span class="grow">What does <strong>{percent.example}</strong> mean here?</span>
      <Segmented
        label="Meaning"
        options={[
          { value: 'points', label: percent.as_points },
          { value: 'fraction', label: percent.as_fraction },
        ]}
        bind:value={meaning}
      />
    </div>
    {#if meaning === 'points'}
      <Notice tone="info">
        Formulas will read a hundredth of each number. Take out any “/ 100” that they have for it.
      </Notice>
    {/if}
  {/if}
  {#if converted > 0}<Notice tone="good">{count(converted, 'cell')} would convert.</Notice>{/if}
  {#if failing > 0}
    <Notice tone="warn">
      {count(failing, 'cell')} would not convert. What was typed is kept, and listed as a problem.
    </Notice>
    <Examples {examples} />
  {/if}
  {#each notes as note, index (index)}<Notice tone="info">{note}</Notice>{/each}
</Dialog>
