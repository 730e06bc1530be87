<!-- What each unit and each of its skills does in a fight. -->
<script lang="ts">
  import type { FightReport, SpreadOf, UnitReport } from '../backend/bindings';
  import { numbers } from '../lib/numbers';
  import ReadingLink from '../scenarios/ReadingLink.svelte';
  import Distribution from './Distribution.svelte';

  let { id, report }: { id: string; report: FightReport } = $props();

  type Line = Extract<SpreadOf, { type: 'damage' }>;

  const SIDES = [
    { side: 'allies', title: 'Allies' },
    { side: 'enemies', title: 'Enemies' },
  ];

  const lineOf = ({ side, name }: UnitReport, source: string | null = null): Line => ({
    type: 'damage',
    side,
    unit: name,
    source,
  });
  const same = (a: Line, b?: Line) => a.side === b?.side && a.unit === b.unit && a.source === b.source;

  let picked = $state.raw<Line>();
  const lines = $derived(
    report.units.flatMap((unit) => [lineOf(unit), ...unit.sources.map(({ name }) => lineOf(unit, name))]),
  );
  const shown = $derived(lines.find((line) => same(line, picked)) ?? lines[0]);
</script>

{#snippet name(line: Line, text: string)}
  <th scope="row">
    <button type="button" class="clip" aria-pressed={same(line, shown)} onclick={() => (picked = line)}>
      {text}
    </button>
  </th>
{/snippet}

<section class="stack" aria-label="Damage by unit and skill">
  <div class="row">
    <h2>Damage by unit and skill</h2>
    <span class="hint clip">Averages for one fight. Pick a line to see how its damage is spread.</span>
  </div>
  <div class="columns">
    <table>
      {#each SIDES as { side, title } (side)}
        <tbody>
          <tr class="heading">
            {#each [title, 'Damage', 'Uses', 'Healing', 'Falls'] as heading (heading)}<th scope="col">
                {heading}
              </th>{/each}
          </tr>
          {#each report.units.filter((unit) => unit.side === side) as unit, index (index)}
            <tr class={['unit', { shown: same(lineOf(unit), shown) }]} data-unit={unit.name}>
              {@render name(lineOf(unit), unit.name)}
              <td><ReadingLink reading={unit.damage} /></td>
              <td></td>
              <td><ReadingLink reading={unit.healing} /></td>
              <td><ReadingLink reading={unit.deaths} /></td>
            </tr>
            {#each unit.sources as source, index (index)}
              <tr class={['source soft', { shown: same(lineOf(unit, source.name), shown) }]}>
                {@render name(lineOf(unit, source.name), source.name || 'Basic attack')}
                <td><ReadingLink reading={source.damage} /></td>
                <td><ReadingLink reading={source.uses} /></td>
                <td class="figure">{source.healing > 0 ? numbers.brief(source.healing) : ''}</td>
                <td></td>
              </tr>
            {/each}
          {/each}
        </tbody>
      {/each}
    </table>
    {#if shown}<div class="chart"><Distribution {id} of={shown} {report} /></div>{/if}
  </div>
</section>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    align-items: start;
    gap: var(--space-4);
  }
  .chart {
    position: sticky;
    top: 0;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    height: 24px;
    padding: 0 var(--space-1);
    font-weight: inherit;
    text-align: right;
  }
  th:first-child {
    width: 36%;
    text-align: left;
  }
  tbody + tbody .heading th {
    padding-top: var(--space-3);
  }
  button {
    display: block;
    width: 100%;
  }
  .unit {
    border-top: var(--line);
    font-weight: var(--medium);
  }
  .source {
    font-size: var(--text-sm);
  }
  .source th {
    padding-left: var(--space-4);
  }
  .shown {
    background: var(--accent-wash);
  }
</style>
