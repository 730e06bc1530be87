<script lang="ts">
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import { navigation } from './navigation.svelte';
  import { project } from './project.svelte';
  import { query } from './query.svelte';

  let { close }: { close: () => void } = $props();

  const shapes = query('table_shapes', () => ({}));
  let chosen = $state<string>();
  let name = $state('');
  let levels = $state('');
  const shape = $derived(shapes.value?.find(({ name }) => name === chosen) ?? shapes.value?.[0]);

  async function run() {
    if (!shape) return;
    const count = shape.has_levels ? levels.trim() : '';
    if (!/^\d{0,9}$/.test(count)) throw 'The number of levels must be a whole number, such as 50.';
    const table = { shape: shape.name, name: name.trim() || null, levels: count ? Number(count) : null };
    const { created } = await project.edit('new_table', table);
    close();
    if (created) navigation.go({ kind: 'table', id: created, row: 0 });
  }
</script>

<Dialog title="New table" action={{ label: 'Create', run, disabled: !shape }} width={660} {close}>
  <div class="row">
    <label class="row grow">
      <span class="soft">Name</span>
      <input
        class="box grow"
        aria-label="Name"
        placeholder={shape?.name}
        spellcheck="false"
        data-autofocus
        bind:value={name}
      />
    </label>
    {#if shape?.has_levels}
      <label class="row">
        <span class="soft">Levels</span>
        <input class="box levels" aria-label="Levels" placeholder="Automatic" bind:value={levels} />
      </label>
    {/if}
  </div>
  {#if shapes.failure}<Notice>{shapes.failure.message}</Notice>{/if}
  <div class="shapes" role="group" aria-label="Starting shape">
    {#each shapes.value ?? [] as option (option.name)}
      <button type="button" aria-pressed={option === shape} onclick={() => (chosen = option.name)}>
        <strong>{option.title}</strong><span class="hint">{option.summary}</span>
      </button>
    {/each}
  </div>
  <p class="columns"><span class="soft">Starts with</span> <code>{shape?.columns.join(', ')}</code></p>
</Dialog>

<style>
  .levels {
    width: 96px;
  }
  .shapes {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    grid-auto-rows: 1fr;
    gap: var(--space-2);
  }
  button {
    display: flex;
    flex-direction: column;
    align-items: start;
    padding: var(--space-2) var(--space-3);
    border: var(--line);
    border-radius: var(--radius-lg);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
    box-shadow: 0 0 0 1px var(--accent);
  }
  .columns {
    min-height: 38px;
    font-size: var(--text-sm);
  }
</style>
