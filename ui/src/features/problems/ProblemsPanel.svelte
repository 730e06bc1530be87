<!-- Docked under the page, so that it stays in sight while its problems are mended one by one. -->
<script lang="ts">
  import type { Shown } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { CloseIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { numbers, shownText } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { findings } from '../../simulation/findings.svelte';
  import Groups from './Groups.svelte';
  import { problemsPanel } from './panel.svelte';

  const TABS = [
    { value: 'problems', label: 'Problems' },
    {
      value: 'arithmetic',
      label: 'Arithmetic differences',
      help: 'The values that game code, with its binary rounding, would get differently',
    },
  ];
  let tab = $state('problems');

  const problems = query('problems', () => (tab === 'problems' ? {} : null));
  const differences = query('arithmetic_differences', () => (tab === 'arithmetic' ? {} : null));
  const failure = $derived(problems.failure ?? differences.failure);
  const total = $derived(project.outline.problems.reduce((sum, problem) => sum + problem.count, 0));

  const found = findings();
  // What a click can mend is mended under Set-up.
  const ofScenarios = $derived(
    (found.value ?? []).map(({ severity, place, message, scenarios, fixes }) => ({
      place,
      text: message,
      tone: severity,
      page:
        fixes.length > 0 || (place.kind === 'scenario' && !place.field)
          ? { id: scenarios[0], tab: 'setup' }
          : place,
    })),
  );

  const exact = (shown: Shown) => shownText(shown, numbers.editable);
</script>

{#snippet end(listed: number, count: number, none: string)}
  {#if count === 0}
    <Notice tone="good">{none}</Notice>
  {:else if count > listed}
    <p class="hint">And {numbers.full(count - listed)} more.</p>
  {/if}
{/snippet}

<section class="stack gap-0 flex-none" aria-label="Problems panel">
  <header class="row">
    <Segmented label="What to list" options={TABS} bind:value={tab} />
    <span class="grow"></span>
    <Button
      icon={CloseIcon}
      title="Close the Problems panel"
      onclick={() => (problemsPanel.isOpen = false)}
    />
  </header>
  <div class="list scrolls" aria-busy={problems.stale || differences.stale}>
    {#if problems.value}
      <Groups
        lines={[
          ...problems.value.map(({ place, message, has_value }) => ({
            place,
            text: message,
            tone: has_value ? ('warning' as const) : ('error' as const),
          })),
          ...ofScenarios,
        ]}
      />
      {@render end(
        problems.value.length + ofScenarios.length,
        total + ofScenarios.length,
        'No errors in the content, and every scenario runs with nothing ignored.',
      )}
    {:else if differences.value}
      {const { values, count } = $derived(differences.value)}
      <Groups
        lines={values.map(({ place, on_paper, as_doubles }) => ({
          place,
          text: `${exact(on_paper)} on paper, ${exact(as_doubles)} in game code`,
          tone: 'note',
        }))}
      />
      {@render end(values.length, count, 'Every value is the same on paper and in game code.')}
    {:else if failure}
      <Notice>{failure.message}</Notice>
    {:else}
      <p class="hint">Checking…</p>
    {/if}
  </div>
</section>

<style>
  section {
    height: clamp(180px, 30%, 320px);
    margin-top: auto;
    border-top: var(--line);
    background: var(--surface);
    contain: strict;
  }
  header {
    padding: 6px var(--space-2) 0 var(--space-3);
  }
  .list {
    padding: 0 var(--space-2) var(--space-2);
  }
  .list > :global(:is(.notice, p)) {
    margin: var(--space-3) var(--space-2);
  }
</style>
