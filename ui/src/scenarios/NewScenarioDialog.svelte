<script lang="ts">
  import { asFailure } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';

  let { engine, noun, close }: { engine: string; noun: string; close: () => void } = $props();

  let name = $state('');
  let like = $state('');
  let error = $state<string | null>(null);
  const others = $derived(project.outline.scenarios.map(({ id, name }) => ({ value: id, label: name })));

  async function run() {
    try {
      const fields = { engine, ...(name.trim() && { name }), ...(like && { like }) };
      const { created } = await project.edit('add', { kind: 'scenario', fields });
      close();
      if (created) navigation.go({ kind: 'scenario', id: created, tab: 'rules' });
    } catch (failure) {
      error = asFailure(failure).message;
    }
  }
</script>

<Dialog title="New {noun}" {close} action={{ label: 'Create', run }}>
  <label class="stack">
    <span class="heading">Name</span>
    <input class="box" aria-label="Name" spellcheck="false" data-autofocus bind:value={name} />
  </label>
  {#if others.length > 0}
    <div class="stack">
      <span class="heading">Takes its rules from</span>
      <Picker
        label="Takes its rules from"
        options={[{ value: '', label: 'No other scenario' }, ...others]}
        value={like}
        onpick={(id) => (like = id)}
      />
    </div>
  {/if}
  {#if error}<Notice>{error}</Notice>{/if}
</Dialog>

<style>
  .stack {
    gap: var(--space-1);
  }
</style>
