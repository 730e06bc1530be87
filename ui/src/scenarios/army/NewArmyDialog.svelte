<script lang="ts">
  import { asFailure } from '../../backend/failure';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';

  let { close }: { close: () => void } = $props();

  const others = project.outline.scenarios
    .filter(({ summary }) => summary.startsWith('Army battle'))
    .map(({ id, name }) => ({ value: id, label: name, help: 'Its sides and its rules' }));
  const fresh = { value: '', label: 'Two small armies', help: 'New tables and a plain rule, to edit' };
  let name = $state('');
  let like = $state(others[0]?.value ?? '');
  let error = $state<string | null>(null);

  async function run() {
    try {
      const { created } = await project.edit('new_army_battle', { name, ...(like && { like }) });
      close();
      if (created) navigation.go({ kind: 'scenario', id: created });
    } catch (failure) {
      error = asFailure(failure).message;
    }
  }
</script>

<Dialog title="New army battle" {close} action={{ label: 'Create', run }}>
  <div class="form">
    <span class="heading">Name</span>
    <input class="box" aria-label="Name" placeholder="battle" data-autofocus bind:value={name} />
    <span class="heading">Starts from</span>
    <Picker label="Starts from" options={[...others, fresh]} value={like} onpick={(id) => (like = id)} />
  </div>
  {#if error}<Notice>{error}</Notice>{/if}
</Dialog>

<style>
  .form {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    align-items: center;
    gap: var(--space-3);
  }
</style>
