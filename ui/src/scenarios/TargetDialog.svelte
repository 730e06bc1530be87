<script lang="ts">
  import { untrack } from 'svelte';
  import type { ScenarioReading } from '../backend/bindings';
  import { refusal } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { readingText } from './readings';

  let { reading, close }: { reading: ScenarioReading; close: () => void } = $props();

  let name = $state(untrack(() => `${navigation.thing?.name}: ${reading.label}`));
  let min = $state('');
  let max = $state('');
  let error = $state<string | null>(null);
  const { formula, unit } = $derived(reading);
  const within = $derived(unit ? ` (${unit})` : '');

  async function run() {
    const fields = { name, formula, unit, min: min.trim() || null, max: max.trim() || null };
    error = await refusal(project.edit('add', { kind: 'target', fields }));
    if (error === null) close();
  }
</script>

<Dialog title="New target" {close} action={{ label: 'Add target', run, disabled: !(min + max).trim() }}>
  <p class="soft"><code>{formula}</code> is now <strong>{readingText(reading)}</strong>.</p>
  <label class="stack">
    <span class="heading">Name</span>
    <input class="box" aria-label="Name" bind:value={name} />
  </label>
  <div class="row">
    <label class="stack grow">
      <span class="heading">At least{within}</span>
      <input class="box" aria-label="At least" placeholder="No limit" data-autofocus bind:value={min} />
    </label>
    <label class="stack grow">
      <span class="heading">At most{within}</span>
      <input class="box" aria-label="At most" placeholder="No limit" bind:value={max} />
    </label>
  </div>
  {#if error}<Notice>{error}</Notice>{/if}
</Dialog>

<style>
  .stack {
    gap: var(--space-1);
  }
</style>
