<script lang="ts">
  import Segmented from '../../design/Segmented.svelte';
  import { Stored } from '../../lib/stored.svelte';
  import type { TabProps } from '../engines';
  import Readings from '../Readings.svelte';
  import Settings from '../Settings.svelte';
  import { study } from '../study.svelte';
  import StudyStatus from '../StudyStatus.svelte';
  import Rounds from './Rounds.svelte';
  import Stacks from './Stacks.svelte';

  let { thing, form }: TabProps = $props();

  const LINES = [
    { value: 'stack', label: 'By stack' } as const,
    { value: 'side', label: 'By side' } as const,
  ];

  const battle = study('army_results', () => ({ id: thing.id }));
  const lines = new Stored<'stack' | 'side'>('army lines', 'stack');
  const shared = $derived({ thing, byStack: lines.value === 'stack', waits: battle.stale });
  const sides = $derived(form.sections.find(({ key }) => key === 'sides')?.settings ?? []);
</script>

<div class="sheet">
  <StudyStatus study={battle}>
    {#if battle.value}
      <Segmented label="Lines" options={LINES} bind:value={lines.value} />
      <p class="clip verdict" aria-busy={battle.stale}>{battle.value.verdict}</p>
    {/if}
  </StudyStatus>
  {#if battle.value}
    {const { readings, stacks } = $derived(battle.value)}
    <div class="stack" aria-busy={battle.stale}>
      <Readings {readings} />
      <div class="pair">
        <Rounds {...shared} plot="survivors" title="Survivors" />
        <Rounds {...shared} plot="losses" title="Losses per round" />
        <Stacks side="Attackers" stacks={stacks.filter(({ is_attacker }) => is_attacker)} />
        <Stacks side="Defenders" stacks={stacks.filter(({ is_attacker }) => !is_attacker)} />
      </div>
    </div>
  {/if}
  <Settings id={thing.id} settings={sides} />
</div>

<style>
  .sheet {
    gap: var(--space-3);
    padding-top: var(--space-3);
  }
  .stack {
    gap: var(--space-3);
  }
  .verdict {
    font-weight: var(--medium);
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-3);
  }
</style>
