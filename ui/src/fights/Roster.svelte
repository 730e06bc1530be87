<!-- The numbers that each unit enters a fight with. -->
<script lang="ts">
  import { numbers, shownText } from '../lib/numbers';
  import { query } from '../project/query.svelte';
  import { explainUnit } from '../scenarios/explain';

  let { id }: { id: string } = $props();

  const roster = query('roster', () => ({ id }));
</script>

{#if roster.value?.units.length}
  <section class="stack" aria-label="Stats" aria-busy={roster.stale}>
    <div class="row">
      <h3>Stats</h3>
      <span class="hint clip">Those that the rules read. Click a unit to see where they come from.</span>
    </div>
    <div class="scroll">
      <table>
        <thead class="heading">
          <tr>
            <th scope="col">Unit</th>
            {#each ['HP', ...roster.value.stats] as stat, at (at)}<th scope="col">{stat}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each roster.value.units as { row, name, side, hp, values }, at (at)}
            <tr data-unit={name}>
              <th scope="row" class="figure">
                <button
                  type="button"
                  onclick={() => explainUnit(id, row, side === 'allies' ? 'ally_level' : 'enemy_level')}
                >
                  {name}
                </button>
                <span class="hint">{side === 'allies' ? 'ally' : 'enemy'}</span>
              </th>
              {#each [hp, ...values] as value, at (at)}
                <td class="figure" title={'message' in value ? value.message : null}>
                  {shownText(value, numbers.brief)}
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    </div>
  </section>
{/if}

<style>
  section {
    flex: none;
    gap: var(--space-1);
  }
  .scroll {
    overflow: scroll hidden;
  }
  table {
    width: 100%;
    border-collapse: collapse;
  }
  th,
  td {
    height: 26px;
    padding: 0 var(--space-2);
    border-bottom: var(--line);
    font-weight: inherit;
    text-align: right;
  }
  th:first-child {
    position: sticky;
    left: 0;
    padding-left: 0;
    background: var(--surface);
    text-align: left;
  }
  button:hover {
    color: var(--accent-ink);
  }
</style>
