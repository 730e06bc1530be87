<script lang="ts">
  import Segmented from '../design/Segmented.svelte';
  import Field from '../forms/Field.svelte';
  import type { TabProps } from '../scenarios/engines';
  import Readings from '../scenarios/Readings.svelte';
  import { revealed } from '../scenarios/reveal';
  import { study } from '../scenarios/study.svelte';
  import StudyStatus from '../scenarios/StudyStatus.svelte';
  import Distribution from './Distribution.svelte';
  import { settingsOf } from './form';
  import Units from './Units.svelte';

  let { thing, form }: TabProps = $props();

  const HEADLINE = ['win_rate', 'loss_rate', 'timeout_rate', 'time_to_kill', 'hp_left'];
  const TIMES = [
    { value: 'time_to_kill', label: 'Time to kill', help: 'Of the fights that the allies win' },
    { value: 'length', label: 'Length of all fights' },
  ] satisfies { value: string; label: string; help?: string }[];
  const HP = [
    { value: 'hp_left', label: 'Allies’ HP left' },
    { value: 'enemy_hp_left', label: 'Enemies’ HP left' },
  ];

  const id = $derived(thing.id);
  const results = study('fight_report', () => ({ id }));
  const report = $derived(results.value);
  const hasWins = $derived(report?.has_wins ?? true);
  let time = $derived<string | undefined>(hasWins ? 'time_to_kill' : 'length');
  let hp = $derived<string | undefined>(hasWins ? 'hp_left' : 'enemy_hp_left');
</script>

<div class="bar">
  <StudyStatus study={results}>
    {#each settingsOf(form, 'runs') as { field } (field.key)}
      <div class="row setting" title={field.help} {@attach revealed(field.key)}>
        <span class="heading">{field.label}</span>
        <Field {id} {field} layout="bare" />
      </div>
    {/each}
  </StudyStatus>
</div>

{#if report}
  <div class="sheet" aria-busy={results.stale}>
    <section class="stack tight" aria-label="Outcome">
      <Readings readings={report.readings.filter(({ name }) => HEADLINE.includes(name))} />
      <p class="hint">
        {report.caption} A range under a number is its 95% interval.
      </p>
    </section>
    <div class="charts">
      <section class="stack tight" aria-label="Time">
        <Segmented label="Time shown" options={hasWins ? TIMES : TIMES.slice(1)} bind:value={time} />
        <Distribution {id} of={{ type: time === 'length' ? time : 'time_to_kill' }} {report} />
      </section>
      <section class="stack tight" aria-label="HP left">
        <Segmented label="HP shown" options={HP} bind:value={hp} />
        <Distribution {id} of={{ type: hp === 'hp_left' ? hp : 'enemy_hp_left' }} {report} />
      </section>
    </div>
    <Units {id} {report} />
    <section class="stack" aria-label="More results">
      <h2>More results</h2>
      <Readings readings={report.readings.filter(({ name }) => !HEADLINE.includes(name))} isQuiet />
    </section>
  </div>
{/if}

<style>
  .bar {
    display: grid;
    flex: none;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-2);
    padding: var(--space-2) max(var(--space-5), 50% - 480px);
  }
  .setting {
    flex: none;
    gap: 6px;
    margin-right: var(--space-1);
  }
  .setting :global(.field.bare.number) {
    display: block;
    position: relative;
    width: 84px;
  }
  .setting :global(.below) {
    position: absolute;
    z-index: 2;
    width: 280px;
    margin-top: var(--space-1);
    padding: var(--space-2);
    border-radius: var(--radius);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
  .sheet {
    gap: var(--space-4);
    padding-top: 0;
  }
  .tight {
    gap: var(--space-1);
  }
  .charts {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-4);
  }
</style>
