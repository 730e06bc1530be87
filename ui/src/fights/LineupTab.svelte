<script lang="ts">
  import type { TabProps } from '../scenarios/engines';
  import Fault from '../scenarios/Fault.svelte';
  import LineupEditor from '../scenarios/LineupEditor.svelte';
  import Settings from '../scenarios/Settings.svelte';
  import { settingOf, settingsOf } from './form';
  import Placing from './Placing.svelte';
  import Roster from './Roster.svelte';

  let { thing, form }: TabProps = $props();

  const SIDES = [
    { rows: 'allies', level: 'ally_level', hasWaves: false },
    { rows: 'enemies', level: 'enemy_level', hasWaves: true },
  ];

  const id = $derived(thing.id);
  const places = $derived(settingsOf(form, 'places'));
  const isShownBeside = $derived([...settingsOf(form, 'sides'), ...places].some(({ field }) => field.error));
</script>

<div class="sheet">
  {#if form.fault && !isShownBeside}<Fault failure={form.fault} />{/if}
  {#if places.length > 0}<Placing {id} />{/if}
  <div class="sides">
    {#each SIDES as { rows, level, hasWaves } (rows)}
      {const [who, levels] = $derived([settingOf(form, rows), settingOf(form, level)])}
      <div class="stack">
        {#if who}<LineupEditor {id} setting={who} {hasWaves} {level} />{/if}
        {#if levels}<Settings {id} settings={[levels]} />{/if}
      </div>
    {/each}
  </div>
  <Roster {id} />
  {#if places.length > 0}<Settings {id} settings={places} />{/if}
</div>

<style>
  .sheet {
    gap: var(--space-4);
    padding-top: var(--space-4);
  }
  .sides {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: var(--space-5);
  }
</style>
