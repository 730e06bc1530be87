<script lang="ts">
  import { untrack } from 'svelte';
  import type { MispricedBuild } from '../backend/bindings';
  import { count, numbers } from '../lib/numbers';
  import { query } from '../project/query.svelte';
  import type { TabProps } from '../scenarios/engines';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import Bench from './Bench.svelte';
  import { Choices } from './choices.svelte';
  import Finding from './Finding.svelte';
  import FormulaChoice from './FormulaChoice.svelte';
  import Keep from './Keep.svelte';

  let { thing }: TabProps = $props();

  const NAMED = 3;
  const id = untrack(() => thing.id);
  const offered = query('lab_choices', () => ({ id }));
  const choices = new Choices(id, 'score', () => offered.value?.score);
  const check = study('score_check', () =>
    choices.value?.score_value ? { id, choices: choices.value } : null,
  );
  let picked = $state<number>();

  function rivals({ against, is_overrated }: MispricedBuild): string {
    const more = against.length > NAMED ? ` and ${against.length - NAMED} more` : '';
    const words = is_overrated ? 'Weaker than' : 'Stronger than';
    return `${words} ${against.slice(0, NAMED).join(', ')}${more}, yet scores no ${is_overrated ? 'less' : 'more'}.`;
  }
</script>

<Bench>
  {#snippet controls()}
    {#if offered.value && choices.value}
      {#each ['score_builds', 'score_value', 'score_strength'] as const as key (key)}
        <FormulaChoice
          offered={offered.value}
          {key}
          value={choices.value[key]}
          onchange={(formula) => choices.set({ [key]: formula })}
        />
      {/each}
    {/if}
  {/snippet}
  <StudyStatus study={check}>
    <p class="soft clip" aria-label="Summary">
      {#if !check.value}
        Does a higher score mean a stronger build? Each build meets this scenario's enemies.
      {:else if check.value.pairs === 0}
        No build is clearly stronger than another. Try other enemies, or more fights.
      {:else}
        The stronger build scores more in {numbers.full(check.value.right_pairs)} of
        {count(check.value.pairs, 'clear pair')}.
      {/if}
    </p>
    <Keep {id} {choices} />
  </StudyStatus>
  {#if check.value}
    {const { picture, mispriced, notes } = $derived(check.value)}
    <Finding {picture} {notes} stale={check.stale} {picked} onpick={(item) => (picked = item)} />
    <ul aria-label="Mispriced builds" aria-busy={check.stale}>
      {#each mispriced as build (build.point)}
        <li>
          <button class="item" aria-pressed={picked === build.point} onclick={() => (picked = build.point)}>
            <strong>{build.name}</strong>
            <span class="figure">
              scores {numbers.brief(build.score)}, too {build.is_overrated
                ? 'high'
                : 'low'}{build.fair_score === null
                ? ''
                : ` (about ${numbers.brief(build.fair_score)} is fair)`}.
            </span>
            <span class="grow clip soft" title={rivals(build)}>{rivals(build)}</span>
          </button>
        </li>
      {/each}
    </ul>
  {/if}
</Bench>

<style>
  ul {
    flex: none;
    max-height: 150px;
    overflow: hidden auto;
  }
  [aria-pressed='true'] {
    background: var(--accent-wash);
  }
</style>
