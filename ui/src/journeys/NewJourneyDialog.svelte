<script lang="ts">
  import type { Choice } from '../backend/bindings';
  import Picker from '../design/Picker.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import NewScenarioDialog from '../scenarios/NewScenarioDialog.svelte';

  let { close }: { close: () => void } = $props();

  type Key = 'fights' | 'enemies' | 'curves';

  const asked = query('journey_starts', () => ({}));
  const starts = $derived(asked.value);
  const picked = $state<Partial<Record<Key, string>>>({});
  const chosen = (key: Key) => (picked[key] ?? starts?.[key][0]?.value) || null;

  const create = (name: string) =>
    project.edit('new_journey', {
      name,
      like: chosen('fights'),
      enemies: chosen('enemies'),
      curve: chosen('curves'),
    });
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

<NewScenarioDialog title="New journey" placeholder="journey" isReady={!!starts} {create} {close}>
  {#if starts}
    {@render choice('curves', 'XP for each level', starts.curves, '100 times the level')}
    {@render choice('fights', 'Heroes and rules of', starts.fights, 'No fights, only activities')}
    {#if chosen('fights')}{@render choice('enemies', 'Table of enemies', starts.enemies)}{/if}
  {/if}
  {#snippet note()}
    <p class="hint">
      Simulated players fight, loot and level up, and so tell how long the game takes.
      {#if starts?.adds.length}These tables are added, with rows to start from: {starts.adds.join(', ')}.{/if}
    </p>
  {/snippet}
</NewScenarioDialog>
