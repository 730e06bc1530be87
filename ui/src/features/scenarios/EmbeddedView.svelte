<!-- A part of a tab that is drawn from the scenario's form, or that has a view of its own. -->
<script lang="ts">
  import type { Embedded, ScenarioForm } from '../../backend/bindings';
  import Field from '../../forms/Field.svelte';
  import type { Thing } from '../../project/kinds';
  import type { Host } from '../../report/host.svelte';
  import Fault from '../../simulation/Fault.svelte';
  import { Placing, Replay } from '../fights';
  import Findings from './Findings.svelte';
  import LineupEditor from './LineupEditor.svelte';
  import { revealed } from './reveal';
  import Settings from './Settings.svelte';

  interface Props {
    view: Embedded;
    thing: Thing;
    form: ScenarioForm;
    host: Host;
    /** The keys of the sections that the tab shows. */
    sections: string[];
  }

  let { view, thing, form, host, sections }: Props = $props();

  const id = $derived(thing.id);
  /** By the key of a section, or of one setting. */
  const settingsOf = (wanted: string) =>
    form.sections.flatMap(({ key, settings }) =>
      settings.filter(({ field }) => [key, field.key].includes(wanted)),
    );
</script>

{#if view.type === 'settings'}
  <div class="stack spaced"><Settings {id} settings={settingsOf(view.key)} /></div>
{:else if view.type === 'inline_settings'}
  {#each settingsOf(view.section) as { field } (field.key)}
    <div class="row setting" title={field.help} {@attach revealed(field.key)}>
      <span class="heading">{field.label}</span>
      <Field {id} {field} layout="bare" />
    </div>
  {/each}
{:else if view.type === 'lineup'}
  {#each settingsOf(view.key) as setting (setting.field.key)}
    <LineupEditor {id} {setting} hasWaves={view.has_waves} level={view.level} />
  {/each}
{:else if view.type === 'fault'}
  {#if form.fault && !sections.flatMap(settingsOf).some(({ field }) => field.error)}<Fault
      failure={form.fault}
    />{/if}
{:else if view.type === 'findings'}
  <Findings {host} />
{:else if view.type === 'replay'}
  <Replay {thing} />
{:else}
  <Placing {id} />
{/if}

<style>
  .spaced {
    flex: none;
    padding-block: var(--space-2);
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
</style>
