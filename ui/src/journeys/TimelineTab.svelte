<script lang="ts">
  import type { MomentKind } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { ArrowIcon, BackIcon } from '../design/icons';
  import Segmented from '../design/Segmented.svelte';
  import { numbers } from '../lib/numbers';
  import type { TabProps } from '../scenarios/engines';
  import Fault from '../scenarios/Fault.svelte';
  import { study } from '../scenarios/study.svelte';
  import { journeyOf } from './journey.svelte';
  import PersonaTab from './PersonaTab.svelte';

  let { thing }: TabProps = $props();

  const FILTERS: { value: MomentKind | 'all'; label: string }[] = [
    { value: 'all', label: 'All' },
    { value: 'milestone', label: 'Milestones' },
    { value: 'place', label: 'Zones' },
    { value: 'gear', label: 'Gear' },
    { value: 'trouble', label: 'Losses' },
  ];

  const journey = journeyOf(() => thing.id);
  let player = $state<number | null>(null);
  let filter = $state<MomentKind | 'all' | undefined>('all');
  const followed = study('journey_timeline', () =>
    journey.isEstimate ? null : { ...journey.question, player },
  );
  const timeline = $derived(followed.value);
  const moments = $derived(timeline?.moments.filter(({ kind }) => filter === 'all' || filter === kind) ?? []);

  function clock(hours: number): string {
    const minutes = Math.floor(hours * 60);
    return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
  }
</script>

<PersonaTab {journey}>
  {#snippet children({ players })}
    {#if followed.failure}<Fault failure={followed.failure} />{/if}
    {#if timeline}
      {const number = $derived(timeline.player)}
      <div class="row">
        <Button
          small
          icon={BackIcon}
          title="Previous player"
          disabled={number <= 1}
          onclick={() => (player = number - 1)}
        />
        <h2 class="figure">Player {number}</h2>
        <Button
          small
          icon={ArrowIcon}
          title="Next player"
          disabled={number >= players}
          onclick={() => (player = number + 1)}
        />
        <div class="grow">
          {#if player === null}<span class="hint">A typical one</span>{:else}<Button
              small
              onclick={() => (player = null)}
            >
              Typical player
            </Button>{/if}
        </div>
        <Segmented label="Moments shown" options={FILTERS} bind:value={filter} />
      </div>
      <ol aria-label="Timeline" aria-busy={followed.stale}>
        <li class="hint">
          <span>Day</span><span title="Hours and minutes of play">Played</span><span>Level</span><span>
            What happens
          </span>
        </li>
        {#each moments as { day, hours, level, kind, text, times }, at (at)}
          <li class={kind}>
            <span class="figure soft">{numbers.full(day)}</span>
            <span class="figure soft">{clock(hours)}</span>
            <span class="figure soft">{level}</span>
            <span>
              {kind === 'milestone' ? 'Milestone: ' : ''}{text}{times > 1 ? ` (${times} times)` : ''}
            </span>
          </li>
        {/each}
      </ol>
      {#if moments.length === 0}<p class="soft">This player has no such moment.</p>{/if}
      {#if timeline.is_cut_short}<p class="hint">
          The later part lists only levels, gates and milestones.
        </p>{/if}
    {:else if !followed.failure}
      <p class="soft">A player is chosen once all have been simulated.</p>
    {/if}
  {/snippet}
</PersonaTab>

<style>
  li {
    display: grid;
    grid-template-columns: 40px 56px 44px minmax(0, 1fr);
    gap: var(--space-3);
    padding: 3px 0;
    border-bottom: var(--line);
  }
  span:not(:last-child) {
    text-align: right;
  }
  .milestone {
    background: var(--hover);
    font-weight: var(--bold);
  }
  .trouble {
    color: var(--bad);
  }
</style>
