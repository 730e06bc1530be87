<script lang="ts">
  import type { Selection } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import Button from '../../design/Button.svelte';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { count, numbers } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Examples from './Examples.svelte';

  let { selection, close }: { selection: Selection; close: () => void } = $props();

  const STARTS = [`× ${numbers.editable(1.1)}`, '+ 5', '-10%', 'round to 5'];
  let change = $state('');
  let refused = $derived.by<string | null>(() => (void change, null));
  const preview = query('preview_bulk', () => (change.trim() ? { selection, change } : null));
  const error = $derived(refused ?? preview.failure?.message);

  async function run() {
    refused = await refusal(project.edit('bulk', { selection, change }));
    if (!refused) close();
  }
</script>

<Dialog title="Change numbers" action={{ label: 'Change', run, disabled: !change.trim() }} {close}>
  <input
    class="box"
    aria-label="Change"
    placeholder={STARTS[0]}
    spellcheck="false"
    data-autofocus
    bind:value={change}
  />
  <div class="row">
    {#each STARTS as start (start)}<Button small onclick={() => (change = start)}>{start}</Button>{/each}
  </div>
  <div class="stack preview" aria-busy={preview.stale}>
    {#if error}
      <Notice>{error}</Notice>
    {:else if preview.value}
      {const { count: changed, overrides, examples } = $derived(preview.value)}
      <p><strong>{count(changed, 'cell')}</strong> would change.</p>
      <Examples {examples} />
      {#if overrides > 0}<Notice tone="warn">
          {count(overrides, 'computed cell')} would be set by hand.
        </Notice>{/if}
    {:else}
      <p class="hint">
        Or a formula over <code>x</code>, the cell, and its row: <code>max(1, x - level)</code>.
      </p>
    {/if}
  </div>
</Dialog>

<style>
  .preview {
    min-height: 142px;
  }
</style>
