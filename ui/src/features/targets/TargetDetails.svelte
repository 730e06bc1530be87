<!-- What a target's line unfolds to. -->
<script lang="ts">
  import type { TargetView } from '../../backend/bindings';
  import { componentJob } from '../../backend/job.svelte';
  import Button from '../../design/Button.svelte';
  import { PlaytestIcon, SolveIcon, SweepIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import ThingForm from '../../forms/ThingForm.svelte';
  import { count } from '../../lib/numbers';
  import Picture from '../../picture/Picture.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Caveats from '../../verdicts/Caveats.svelte';
  import { valueText } from '../../verdicts/words';
  import { Influences, tuningState } from '../tuning';
  import Fixes from './Fixes.svelte';
  import { hasQuickFixes } from './solving.svelte';

  let { target }: { target: TargetView } = $props();

  const TABS = [
    { value: 'settings', label: 'Settings' },
    { value: 'influences', label: 'What moves this?' },
  ];
  const ROWS_NAMED = 8;

  let tab = $state('settings');
  const rows = query('target_rows', () => (target.rows ? { id: target.id } : null), componentJob());
  const failing = $derived(
    target.rows?.failing.slice(0, ROWS_NAMED).map((row) => `${row.name} (${valueText(row)})`) ?? [],
  );
</script>

{#if 'message' in target.value}<Notice boxed>{target.value.message}</Notice>{/if}
{#if target.build}<Notice tone={target.status === 'missed' ? 'warn' : 'info'}>{target.build}</Notice>{/if}
<Caveats caveats={target.caveats} />
{#if target.doubt}<Notice tone="info" boxed>
    {target.doubt} More runs in its scenario could settle it.
  </Notice>{/if}
{#if target.interval && target.interval_text}
  <p class="hint figure" data-interval>
    95% interval{target.rows ? ` in ${target.rows.worst_name}` : ''}: {target.interval_text}, from {count(
      target.interval.runs,
      'run',
    )}.
  </p>
{/if}
{#if rows.value}<Picture source={{ type: 'kept', id: rows.value.id }} height={210} stale={rows.stale} />{/if}
{#if target.rows && failing.length > 0}
  {const more = $derived(target.rows.count - target.rows.held - failing.length)}
  <Notice tone="warn">Not holding: {failing.join(', ')}{more > 0 ? ` and ${more} more` : ''}.</Notice>
{/if}
{#if target.status === 'missed' && hasQuickFixes(target)}
  <section class="fixes stack">
    <h3 class="heading">Ways to meet it</h3>
    <Fixes {target} />
  </section>
{/if}
<div class="row">
  <Segmented label="Show" options={TABS} bind:value={tab} />
  <span class="grow"></span>
  {#if project.outline.review.observed.includes(target.id)}
    <Button small icon={PlaytestIcon} onclick={() => tuningState().solver.openFit(target)}>
      Fit to playtests…
    </Button>
  {/if}
  <Button small icon={SweepIcon} onclick={() => tuningState().sweeper.openFor(target, [])}>Sweep…</Button>
  <Button small icon={SolveIcon} onclick={() => tuningState().solver.openFor(target)}>Solve…</Button>
</div>
{#if tab === 'settings'}<ThingForm id={target.id} />{:else}<Influences id={target.id} />{/if}

<style>
  .fixes {
    gap: var(--space-1);
    padding-bottom: var(--space-3);
    border-bottom: var(--line);
  }
</style>
