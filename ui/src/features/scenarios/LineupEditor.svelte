<!-- A setting that gives rows: picked from lists where its formula only lists them, or else typed. -->
<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import type { LineupEntry, ScenarioSetting } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { AddIcon, CloseIcon, FewerIcon, FormulaIcon, RiseIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import { openOverlay } from '../../design/overlay';
  import { reported } from '../../design/toasts.svelte';
  import Field from '../../forms/Field.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { explainUnit } from './explain';
  import { revealed } from './reveal';
  import RowPicker from './RowPicker.svelte';
  import Source from './Source.svelte';

  interface Props {
    id: string;
    setting: ScenarioSetting;
    hasWaves?: boolean;
    /** The setting that may give the rows their level. */
    level?: string;
  }

  let { id, setting, hasWaves = false, level }: Props = $props();

  const { field, home } = $derived(setting);
  const lineup = query('lineup', () => ({ id, field: field.key }));
  // What was just sent is shown, and built on, until it comes back.
  let waves = $derived(lineup.value?.waves ?? []);
  let wantsFormula = $state(false);
  const isPlain = $derived(lineup.value?.is_plain ?? true);
  const isTyped = $derived(wantsFormula || !isPlain);

  async function store(next: LineupEntry[][]) {
    waves = next.filter((wave) => wave.length > 0);
    if (!(await reported(project.edit('set_lineup', { id, field: field.key, waves })))) {
      waves = lineup.value?.waves ?? [];
    }
  }

  /** Puts entries in the place of some of a wave's, which may be a new wave. */
  function splice(at: number, from: number, gone: number, ...entries: LineupEntry[]) {
    const next = [...waves, []].map((wave) => [...wave]);
    next[at]?.splice(from, gone, ...entries);
    return store(next);
  }

  function add(at: number) {
    const onpick = (entry: LineupEntry) => splice(at, waves[at]?.length ?? 0, 0, entry);
    const title = `Add to ${field.label}`;
    openOverlay<Omit<ComponentProps<typeof RowPicker>, 'close'>>(RowPicker, {
      title,
      id,
      field: field.key,
      onpick,
    });
  }
</script>

<section class="stack gap-2" aria-label={field.label} {@attach revealed(field.key)}>
  <div class="row">
    <h3>{field.label}</h3>
    <Source {id} {setting} />
    <span class="hint grow clip" title={field.help}>{isTyped || hasWaves ? '' : field.help}</span>
    {#if isPlain}
      <Button
        small
        icon={FormulaIcon}
        title="Edit as a formula"
        aria-pressed={wantsFormula}
        onclick={() => (wantsFormula = !wantsFormula)}
      />
    {:else if lineup.value?.waves}
      <Button
        small
        title="Puts the rows that it gives now in the formula’s place"
        onclick={() => store(waves)}
      >
        Pick rows instead
      </Button>
    {/if}
  </div>
  {#if isTyped}
    <Field {id} {field} owner={home} layout="bare" />
    <p class="hint">A row, a list of rows or a table. {field.help}</p>
  {:else}
    {#each waves.length > 0 ? waves : [[]] as wave, at (at)}
      <ul class="card" aria-label={waves.length > 1 ? `Wave ${at + 1}` : undefined}>
        {#if waves.length > 1}<li class="row heading">Wave {at + 1}</li>{/if}
        {#each wave as entry, index (index)}
          {const name = $derived(entry.name ?? `Every row of ${entry.table}`)}
          {const above = $derived(wave[index - 1])}
          {const recount = (count: number) =>
            splice(at, index, 1, ...(count > 0 ? [{ ...entry, count }] : []))}
          <li class="row entry">
            <button
              type="button"
              class="grow clip"
              title={entry.name === null ? null : `Explain the stats of ${name}`}
              disabled={entry.name === null}
              onclick={() => explainUnit(id, entry.id, level ?? null)}
            >
              {name}
            </button>
            {#if above}
              <Button
                small
                icon={RiseIcon}
                title="Move {name} up"
                onclick={() => splice(at, index - 1, 2, entry, above)}
              />
            {/if}
            {#if lineup.value?.counts || entry.count > 1}
              <Button
                small
                icon={FewerIcon}
                title="One {name} fewer"
                onclick={() => recount(entry.count - 1)}
              />
              <output class="figure">{entry.count}</output>
              <Button small icon={AddIcon} title="One {name} more" onclick={() => recount(entry.count + 1)} />
            {/if}
            <Button small icon={CloseIcon} title="Remove {name}" onclick={() => recount(0)} />
          </li>
        {/each}
        <li class="row last">
          <Button small look="quiet" icon={AddIcon} onclick={() => add(at)}>Add</Button>
          {#if hasWaves && at === waves.length - 1}
            <Button small look="quiet" icon={AddIcon} onclick={() => add(at + 1)}>Next wave</Button>
          {/if}
        </li>
      </ul>
    {/each}
    {#if field.error}<Notice>{field.error}</Notice>{/if}
  {/if}
</section>

<style>
  li {
    gap: 0;
    min-height: var(--control);
    padding: 0 var(--space-1) 0 var(--space-3);
  }
  .last {
    padding-left: var(--space-1);
  }
  button:enabled:hover {
    color: var(--accent-ink);
  }
  output {
    min-width: 18px;
    text-align: center;
  }
</style>
