<script lang="ts">
  import { untrack } from 'svelte';
  import type { StatBearing, StatWeightView } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import Picker from '../design/Picker.svelte';
  import { count, numbers } from '../lib/numbers';
  import { query } from '../project/query.svelte';
  import type { TabProps } from '../scenarios/engines';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import Bench from './Bench.svelte';
  import { Choices } from './choices.svelte';
  import Figures from './Figures.svelte';
  import NumberInput from './NumberInput.svelte';
  import Picture from './Picture.svelte';

  let { thing }: TabProps = $props();

  const REMARKS: Record<StatBearing, string> = {
    counts: '',
    unclear: 'Within the noise',
    needs_more: 'Too little to matter: add more',
    capped: 'Capped',
    feeds: 'Counts through other stats',
    unread: 'Nothing here depends on it',
  };

  const id = untrack(() => thing.id);
  const offered = query('lab_choices', () => ({ id }));
  const choices = new Choices(id, 'weights', () => ({
    ally: '',
    result: '',
    amounts: [] as [string, number][],
  }));
  const allies = $derived([{ value: '', label: 'Every ally' }, ...(offered.value?.allies ?? [])]);
  const ally = $derived(allies.find(({ value }) => value === choices.value?.ally)?.value ?? '');
  const amounts = $derived(choices.value?.amounts ?? []);
  const weights = study('stat_weights', () => (offered.value ? { id, ally: ally || null, amounts } : null));
  const results = $derived(weights.value?.results ?? []);
  const result = $derived(results.find(({ name }) => name === choices.value?.result) ?? results[0]);

  function change(value: number | null): string {
    const isShare = result?.figure.unit === '%';
    return value === null ? '' : numbers.signed(isShare ? value * 100 : value);
  }

  function setAmount({ name }: StatWeightView, amount: number | null) {
    const others = amounts.filter(([stat]) => stat !== name);
    choices.set({ amounts: amount ? [...others, [name, amount]] : others });
  }
</script>

<Bench>
  {#snippet controls()}
    <div class="control">
      <span class="hint">Who gains</span>
      <Picker label="Who gains" options={allies} value={ally} onpick={(it) => choices.set({ ally: it })} />
    </div>
    <div class="control">
      <span class="hint">Weighed by</span>
      <Picker
        label="Weighed by"
        options={results.map(({ name, figure }) => ({ value: name, label: figure.label }))}
        value={result?.name ?? ''}
        onpick={(it) => choices.set({ result: it })}
      />
    </div>
  {/snippet}
  <StudyStatus study={weights}>
    {#if result && weights.value}
      <Figures figures={[result.figure]} />
      <p class="hint clip">
        The same {count(weights.value.fights, 'fight')}, with more of each stat in turn.
      </p>
    {/if}
    {#if amounts.length > 0}
      <Button small look="quiet" onclick={() => choices.set({ amounts: [] })}>Reset the amounts</Button>
    {/if}
  </StudyStatus>
  {#if result}
    {const { picture, stats, figure } = $derived(result)}
    {const unit = $derived(figure.unit === '%' ? 'points' : figure.unit)}
    <div class="stack" aria-busy={weights.stale}>
      {#if picture?.marks.type === 'ranking'}
        <Picture {picture} height={picture.marks.points.length * 24 + 64} />
      {/if}
      <table aria-label="Stat weights">
        <thead class="hint">
          <tr>
            <th>Stat</th>
            <th>Now</th>
            <th>Add</th>
            <th>Change{unit && ` (${unit})`}</th>
            <th>95% interval</th>
            <th title="The change for 1 of the stat, or for 1% of a share">For each 1</th>
            <th></th>
          </tr>
        </thead>
        <tbody class="figure">
          {#each stats as stat (stat.name)}
            <tr data-stat={stat.name}>
              <td><code>{stat.name}</code></td>
              <td>{numbers.brief(stat.present, stat)}</td>
              <td class="amount">
                <NumberInput
                  label="Add to {stat.name}"
                  percent={stat.percent}
                  value={stat.amount}
                  onchange={(amount) => setAmount(stat, amount)}
                />
              </td>
              <td><strong>{change(stat.change)}</strong></td>
              <td class="soft">{stat.ends?.map(change).join(' to ')}</td>
              <td>{change(stat.weight)}</td>
              <td class="soft">{REMARKS[stat.bearing]}</td>
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  {/if}
</Bench>

<style>
  .control {
    display: grid;
    width: 190px;
  }
  table {
    border-collapse: collapse;
  }
  th,
  td {
    padding: 2px var(--space-2);
    border-bottom: var(--line);
    font-weight: inherit;
    text-align: right;
  }
  tr > :first-child,
  tr > :last-child {
    text-align: left;
  }
  .amount {
    width: 1px;
  }
</style>
