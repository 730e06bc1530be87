<!-- The hit as one stat moves, with the values at which it takes a hit more or less to kill. -->
<script lang="ts">
  import type { HitChoices, HitView } from '../backend/bindings';
  import Picker from '../design/Picker.svelte';
  import { numbers } from '../lib/numbers';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import NumberInput from './NumberInput.svelte';
  import Picture from './Picture.svelte';

  let { id, choices, stats }: { id: string; choices: HitChoices; stats: HitView['stats'] } = $props();

  let wanted = $state<string>();
  let from = $state<number | null>(null);
  let to = $state<number | null>(null);

  const options = $derived(
    stats
      .flatMap((own, side) =>
        own.map((stat) => {
          const label = `${side ? "Defender's" : "Attacker's"} ${stat.name}`;
          return { value: label, label, stat, of_defender: side === 1 };
        }),
      )
      .sort((a, b) => Number(b.stat.is_read) - Number(a.stat.is_read)),
  );
  // Of what the rule reads, the attacker's largest number is most often what its damage comes from.
  const likely = $derived(
    options.filter((it) => it.stat.is_read && !it.of_defender).sort((a, b) => b.stat.value - a.stat.value)[0],
  );
  const chosen = $derived(options.find(({ value }) => value === wanted) ?? likely ?? options[0]);
  const percent = $derived(chosen?.stat.percent ?? false);
  const sweep = study('hit_sweep', () =>
    chosen ? { id, choices, of_defender: chosen.of_defender, stat: chosen.stat.name, from, to } : null,
  );
  const hits = (count: number | null) => (count === null ? 'over 200' : numbers.full(count));
</script>

<section class="stack" aria-label="Against a stat">
  <StudyStatus study={sweep}>
    <h3>Against</h3>
    <Picker
      label="Stat to vary"
      {options}
      value={chosen?.value ?? ''}
      onpick={(value) => ([wanted, from, to] = [value, null, null])}
    />
    <NumberInput {percent} label="Vary from" placeholder="from" value={from} onchange={(it) => (from = it)} />
    <NumberInput {percent} label="Vary up to" placeholder="up to" value={to} onchange={(it) => (to = it)} />
  </StudyStatus>
  {#if sweep.value}
    <div class="pair" aria-busy={sweep.stale}>
      <Picture picture={sweep.value.damage} height={200} />
      {#if sweep.value.hits}<Picture picture={sweep.value.hits} height={200} />{/if}
    </div>
    {#if sweep.value.hits}
      <ul aria-label="Breakpoints" aria-busy={sweep.stale}>
        {#each sweep.value.breakpoints as { value, before, hits: after } (value)}
          <li class="figure">
            From <strong>{numbers.full(value, { percent })}</strong>: {hits(before)} → {hits(after)}
          </li>
        {/each}
      </ul>
      <p class="hint">
        {sweep.value.breakpoints.length > 0 ? 'The nearest breakpoints.' : 'No breakpoint in this range.'}
        Hits to kill are the fewest that kill at least half the time.
        {sweep.value.is_exact ? '' : 'Some are estimated.'}
      </p>
    {/if}
  {/if}
</section>

<style>
  section {
    gap: var(--space-2);
    padding-top: var(--space-2);
    border-top: var(--line);
  }
  .pair {
    display: grid;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
    gap: var(--space-4);
  }
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }
  li {
    padding: 2px var(--space-2);
    border: var(--line);
    border-radius: var(--radius);
  }
</style>
