<script lang="ts">
  import { untrack } from 'svelte';
  import type { Embedded, ScenarioTab } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { ScenarioIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Tabs from '../../design/Tabs.svelte';
  import { count } from '../../lib/numbers';
  import PageHeader from '../../page/PageHeader.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { Host } from '../../report/host.svelte';
  import { findings } from '../../simulation/findings.svelte';
  import { offerSetUp, SET_UP } from '../../simulation/setUp';
  import EmbeddedView from './EmbeddedView.svelte';
  import RulesTab from './RulesTab.svelte';
  import Tab from './Tab.svelte';

  let { thing }: { thing: Thing } = $props();

  const RULES: ScenarioTab = { key: 'rules', label: 'Rules', sections: [] };

  const host = new Host(
    untrack(() => thing.id),
    embed,
  );
  const asked = query('scenario_form', () => ({ id: thing.id }));
  const form = $derived(asked.value);
  const tabs = $derived(form ? [...form.tabs, RULES] : []);
  const { tab: wanted, field } = $derived(navigation.page);
  const tab = $derived(tabs.find(({ key }) => key === wanted) ?? holder(field) ?? tabs[0]);
  const summary = $derived(project.outline.scenarios.find(({ id }) => id === thing.id)?.summary);
  const faulty = $derived(form?.fault?.place?.id === thing.id ? holder(form.fault.place.field) : undefined);

  offerSetUp(() => tab?.key !== SET_UP && tabs.some(({ key }) => key === SET_UP));

  const found = findings();
  const warnings = $derived(
    found.value?.filter(
      ({ severity, scenarios }) => severity === 'warning' && scenarios.includes(thing.id),
    ) ?? [],
  );

  /** The tab on which a setting is edited. */
  function holder(key: string | undefined): ScenarioTab | undefined {
    if (key === undefined) return undefined;
    const section = form?.sections.find(({ settings }) => settings.some(({ field }) => field.key === key));
    return tabs.find(({ sections }) => section && sections.includes(section.key)) ?? RULES;
  }

  // The outline is replaced whenever a target has been simulated, which must not drop what is being explained.
  const place = $derived(JSON.stringify([tab?.key, thing.name]));
  $effect(() => {
    void place;
    navigation.selection = { thing: untrack(() => thing) };
  });
</script>

{#snippet embed(view: Embedded)}
  {#if form && tab}<EmbeddedView {view} {thing} {form} {host} sections={tab.sections} />{/if}
{/snippet}

<PageHeader
  icon={ScenarioIcon}
  title={thing}
  summary={[summary, form?.note.value].filter(Boolean).join(' · ')}
/>

{#if form && tab}
  <div class="row flex-none tabs">
    <Tabs
      label="Scenario"
      tabs={tabs.map((it) => ({ ...it, hasProblem: it === faulty }))}
      current={tab.key}
      onpick={(key) => navigation.go({ kind: 'scenario', id: thing.id, tab: key })}
    />
  </div>
  {#if warnings[0] && tab.key !== SET_UP}
    <div class="row flex-none warnings" aria-label="Warnings" aria-busy={found.stale}>
      <div class="grow">
        <Notice tone="warn"><p class="clip">{warnings[0].place.label}: {warnings[0].message}</p></Notice>
      </div>
      <Button small onclick={() => navigation.go({ kind: 'scenario', id: thing.id, tab: SET_UP })}>
        {warnings.length > 1 ? `See ${count(warnings.length, 'warning')}` : 'See Set-up'}
      </Button>
    </div>
  {/if}
  <div class="fill" role="tabpanel" aria-label={tab.label}>
    {#if tab === RULES}<RulesTab {form} {host} />{:else}{#key tab.key}<Tab key={tab.key} {host} />{/key}{/if}
  </div>
{:else if asked.failure}
  <div class="sheet"><Notice boxed>{asked.failure.message}</Notice></div>
{/if}

<style>
  .tabs {
    padding: 0 var(--space-2);
    border-bottom: var(--line);
  }
  .warnings {
    padding: var(--space-1) var(--space-4);
    border-bottom: var(--line);
    background: var(--warn-wash);
  }
</style>
