<script lang="ts">
  import type { Choice } from '../backend/bindings';
  import { asFailure } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import { navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';

  let { close }: { close: () => void } = $props();

  type Key = 'fights' | 'enemies' | 'curves';

  const asked = query('journey_starts', () => ({}));
  const starts = $derived(asked.value);
  const picked = $state<Partial<Record<Key, string>>>({});
  const chosen = (key: Key) => (picked[key] ?? starts?.[key][0]?.value) || null;
  let name = $state('');
  let error = $state<string | null>(null);

  async function run() {
    const wanted = { name, like: chosen('fights'), enemies: chosen('enemies'), curve: chosen('curves') };
    await project.edit('new_journey', wanted).then(
      ({ created }) => {
        close();
        if (created) navigation.go({ kind: 'scenario', id: created });
      },
      (failure: unknown) => (error = asFailure(failure).message),
    );
  }
</script>

{#snippet choice(key: Key, label: string, options: Choice[], none?: string)}
  <span class="heading">{label}</span>
  <Picker
    {label}
    options={none ? [...options, { value: '', label: none }] : options}
    value={chosen(key) ?? ''}
    onpick={(id) => (picked[key] = id)}
  />
{/snippet}

<Dialog title="New journey" {close} action={{ label: 'Create', run, disabled: !starts }}>
  <p class="soft">Simulated players fight, loot and level up, and so tell how long the game takes.</p>
  <div class="choices">
    <span class="heading">Name</span>
    <input
      class="box"
      aria-label="Name"
      placeholder="journey"
      spellcheck="false"
      data-autofocus
      bind:value={name}
    />
    {#if starts}
      {@render choice('curves', 'XP for each level', starts.curves, '100 times the level')}
      {@render choice('fights', 'Heroes and rules of', starts.fights, 'No fights, only activities')}
      {#if chosen('fights')}{@render choice('enemies', 'Table of enemies', starts.enemies)}{/if}
    {/if}
  </div>
  {#if starts?.adds.length}<p class="hint">
      These tables are added, with rows to start from: {starts.adds.join(', ')}.
    </p>{/if}
  {#if error}<Notice>{error}</Notice>{/if}
</Dialog>

<style>
  .choices {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: var(--space-2) var(--space-3);
    align-items: center;
  }
</style>
