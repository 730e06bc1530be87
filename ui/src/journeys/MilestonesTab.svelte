<script lang="ts">
  import type { MilestoneRow, ScenarioReading } from '../backend/bindings';
  import Segmented from '../design/Segmented.svelte';
  import { numbers, shownText } from '../lib/numbers';
  import type { TabProps } from '../scenarios/engines';
  import { makeTarget } from '../scenarios/readings';
  import Frame from './Frame.svelte';
  import { Glimpsed, shown, UNITS } from './journey.svelte';

  let { thing }: TabProps = $props();

  const RANKS = ['10%', 'Median', '90%'];
  const times = new Glimpsed('journey_milestones', () => thing.id);
  const table = $derived(times.value);
  const hint = ({ value }: ScenarioReading) => ('message' in value ? value.message : 'Make a target of it');
</script>

{#snippet group(heading: string, rows: MilestoneRow[], personas: string[])}
  {#if rows.length > 0}
    <table class="figure" aria-label={heading} style:min-width="{150 + 150 * personas.length}px">
      <colgroup><col style:width="22%" /></colgroup>
      <thead>
        <tr>
          <th rowspan="2" class="heading">{heading} ({shown.unit})</th>
          {#each personas as persona, at (at)}<th colspan="3" class="persona heading clip">
              {persona}
            </th>{/each}
        </tr>
        <tr class="hint">
          {#each personas, at (at)}{#each RANKS as rank (rank)}<td>{rank}</td>{/each}{/each}
        </tr>
      </thead>
      <tbody>
        {#each rows as { label, cells }, row (row)}
          <tr data-milestone={label}>
            <th class="clip" title={label}>{label}</th>
            {#each cells as cell, at (at)}
              {#each cell[shown.unit ?? 'hours'] as reading, rank (rank)}
                <td class={rank === 1 ? 'median' : 'soft'}>
                  <button type="button" title={hint(reading)} onclick={() => makeTarget(reading)}>
                    {shownText(reading.value, numbers.brief)}
                  </button>
                </td>
              {/each}
            {/each}
          </tr>
          {#if cells.some(({ never }) => never > 0)}
            <tr class="hint never">
              <th>Never arrive</th>
              {#each cells as { never }, at (at)}<td colspan="3">
                  {numbers.brief(never, { percent: true })}
                </td>{/each}
            </tr>
          {/if}
        {/each}
      </tbody>
    </table>
  {/if}
{/snippet}

<Frame of={times}>
  {#snippet controls()}<Segmented label="Time shown" options={UNITS} bind:value={shown.unit} />{/snippet}
  {#if table}
    <div class="stack tables">
      {#if table.milestones.length === 0}
        <p class="soft">
          A milestone is a row with a condition, such as a level or an item. Add a table of them, and name it
          under Rules.
        </p>
      {/if}
      {@render group('Milestones', table.milestones, table.personas)}
      {@render group('Zones open', table.gates, table.personas)}
      <p class="hint">
        The time within which 10%, half and 90% of the players arrive. Click a time to make a target of it.
      </p>
    </div>
  {/if}
</Frame>

<style>
  .tables {
    flex: none;
    gap: var(--space-4);
    overflow: scroll hidden;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th {
    text-align: left;
    vertical-align: bottom;
  }
  tbody th {
    font-weight: inherit;
    vertical-align: middle;
  }
  tbody tr:not(.never) {
    height: 28px;
    border-top: var(--line);
  }
  td {
    padding-right: var(--space-2);
    text-align: right;
  }
  .persona,
  .never td {
    text-align: center;
  }
  .persona,
  tbody tr:not(.never) td:nth-of-type(3n + 1),
  thead td:nth-of-type(3n + 1),
  .never td {
    border-left: var(--line);
  }
  .median {
    font-weight: var(--bold);
  }
  button:hover {
    color: var(--accent-ink);
    text-decoration: underline;
  }
</style>
