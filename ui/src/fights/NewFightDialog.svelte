<script lang="ts">
  import type { FightTable, NewFightRules } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import Segmented from '../design/Segmented.svelte';
  import { project } from '../project/project.svelte';
  import { query } from '../project/query.svelte';
  import NewScenarioDialog from '../scenarios/NewScenarioDialog.svelte';

  let { engine, noun, close }: { engine: string; noun: string; close: () => void } = $props();

  const SIDES = ['Allies', 'Enemies'];
  const MODES = [
    { value: 'like', label: 'Like another fight' },
    { value: 'own', label: 'New rules' },
  ];

  const asked = query('fight_starts', () => ({}));
  const starts = $derived(asked.value);

  let mode = $derived<string | undefined>(starts?.others.length ? 'like' : 'own');
  let like = $derived(starts?.others[0]?.value ?? '');
  let hit = $derived(starts?.hits[0]?.value ?? '');

  // What is picked. Where nothing is, the guess counts.
  const picked = $state<Record<string, string>>({});
  const tables = $derived(
    SIDES.flatMap(
      (side, at) => starts?.tables.find(({ id }) => id === (picked[side] ?? starts.likely[at])) ?? [],
    ),
  );
  // Two sides from one table begin as its first two rows.
  const isSecond = (side: string) => side === SIDES[1] && tables[0] === tables[1];
  const who = (side: string, { id, fighters }: FightTable) =>
    picked[`${side} ${id}`] ?? (fighters[isSecond(side) ? 1 : 0] ?? fighters[0])?.value ?? '';
  const column = ({ id, guesses }: FightTable, stat: string) =>
    picked[`${id} ${stat}`] ?? guesses[stat] ?? '';

  function rules(): NewFightRules {
    if (mode === 'like') return { type: 'like', scenario: like };
    const chosen = (table: FightTable) =>
      Object.fromEntries(starts?.stats.map(({ name }) => [name, column(table, name)]) ?? []);
    return {
      type: 'own',
      hit,
      columns: Object.fromEntries(tables.map((table) => [table.id, chosen(table)])),
    };
  }

  function create(name: string) {
    const [allies = '', enemies = ''] = tables.map((table, at) => who(SIDES[at] ?? '', table));
    return project.edit('new_fight', { name, engine, allies, enemies, rules: rules() });
  }
</script>

<NewScenarioDialog
  title="New {noun}"
  placeholder="new_fight"
  columns={2}
  isReady={tables.length === 2}
  {create}
  {close}
>
  {#if starts && tables.length === 2}
    <span></span>
    {#each SIDES as side (side)}<h3>{side}</h3>{/each}
    <span class="heading">Table</span>
    {#each SIDES as side, at (side)}
      <Picker
        label="Table of {side}"
        options={starts.tables.map(({ id, name }) => ({ value: id, label: name }))}
        value={tables[at]?.id ?? ''}
        onpick={(id) => (picked[side] = id)}
      />
    {/each}
    <span class="heading">Who fights</span>
    {#each tables as table, at (at)}
      {const side = $derived(SIDES[at] ?? '')}
      <Picker
        label={side}
        options={table.fighters}
        value={who(side, table)}
        onpick={(id) => (picked[`${side} ${table.id}`] = id)}
      />
    {/each}
    {#if starts.others.length > 0}
      <span class="heading">Rules</span>
      <div class="wide"><Segmented label="Rules" options={MODES} bind:value={mode} /></div>
    {/if}
    {#if mode === 'like'}
      <span class="heading">Like</span>
      <div class="wide stack">
        <Picker label="Like" options={starts.others} value={like} onpick={(id) => (like = id)} />
      </div>
    {:else}
      {#each starts.stats as stat (stat.name)}
        <span class="heading">{stat.label}</span>
        {#each tables as table, at (at)}
          <Picker
            label="{stat.label} of {SIDES[at]}"
            options={stat.is_needed ? table.columns : [{ value: '', label: 'None' }, ...table.columns]}
            value={column(table, stat.name)}
            onpick={(id) => (picked[`${table.id} ${stat.name}`] = id)}
          />
        {/each}
      {/each}
      <span class="heading">Damage</span>
      <div class="wide stack">
        <Picker label="Damage" options={starts.hits} value={hit} onpick={(text) => (hit = text)} />
      </div>
      <span></span>
      <code class="wide soft" aria-label="Damage formula">{hit}</code>
    {/if}
  {/if}
  {#snippet note()}
    {#if starts && tables.length < 2}
      <Notice tone="info">
        Those who fight are rows of a table. Import a spreadsheet, or make a table, first.
      </Notice>
    {:else}
      <p class="hint">Afterwards, add more units under Line-up, and change any formula under Rules.</p>
    {/if}
  {/snippet}
</NewScenarioDialog>

<style>
  h3 {
    margin-top: var(--space-1);
  }
  code {
    min-height: 50px;
    font-size: var(--text-xs);
    white-space: pre-wrap;
  }
</style>
