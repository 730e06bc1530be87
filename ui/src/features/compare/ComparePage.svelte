<script lang="ts">
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import * as icons from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import PageSection from '../../page/PageSection.svelte';
  import { query } from '../../project/query.svelte';
  import { study } from '../../simulation/study.svelte';
  import StudyStatus from '../../simulation/StudyStatus.svelte';
  import { ChartCards, openReport, review, takeSnapshot, VersionPicker } from '../review';
  import Followed from './Followed.svelte';
  import Moves from './Moves.svelte';
  import { openPatchNotes } from './patchNotes';
  import Typed from './Typed.svelte';

  const MOST_RUNS_FACTOR = 64;

  const versions = $derived(review.old && { old: review.old, new: review.new });
  const answer = query('compare', () => versions);
  // Other versions begin again with the scenarios' own runs.
  const compared = $derived(JSON.stringify(versions));
  let runsFactor = $derived(compared ? 1 : 0);
  const effects = study('effects', () => versions && { versions, runs_factor: runsFactor });
  const comparison = $derived(answer.value);
</script>

<PageHeader icon={icons.CompareIcon} title="Compare" summary="What changed, and what that did">
  {#if versions}
    <Button look="quiet" icon={icons.CopyIcon} onclick={openPatchNotes}>Patch notes</Button>
    <Button
      look="quiet"
      icon={icons.ReportIcon}
      onclick={() => openReport(versions.new, versions.old, runsFactor)}
    >
      Report
    </Button>
  {/if}
</PageHeader>

<div class="row sides">
  <span class="soft">Before</span>
  <VersionPicker label="Before" value={review.old} onpick={(old) => review.compare(old, review.new)} />
  <Button
    icon={icons.SwapIcon}
    title="Swap them"
    disabled={!versions}
    onclick={() => versions && review.compare(versions.new, versions.old)}
  />
  <span class="soft">After</span>
  <VersionPicker
    label="After"
    value={review.new}
    onpick={(next) => review.compare(review.old, next ?? undefined)}
  />
</div>

{#if !versions}
  <Empty
    icon={icons.CompareIcon}
    title="Choose what came before"
    text="Compare any two of the current state, a snapshot, a variant and another file. A snapshot taken now lets you see later what you changed."
  >
    <Button look="primary" icon={icons.SnapshotIcon} onclick={takeSnapshot}>Take a snapshot</Button>
  </Empty>
{:else if answer.failure}
  <div class="sheet"><Notice boxed>{answer.failure.message}</Notice></div>
{:else if comparison && answer.args}
  <div class="sheet" aria-busy={answer.stale}>
    {#if effects.value}
      <div class="row">
        <p class="summary grow text-lg medium" aria-busy={effects.stale}>{effects.value.summary}</p>
        {#if runsFactor > 1 && !effects.stopped}
          <span class="hint" role="status">
            {effects.stale ? 'Running' : 'With'}
            {runsFactor}× the runs{effects.stale ? '…' : ''}
          </span>
        {/if}
        {#if effects.value.needs_runs && runsFactor < MOST_RUNS_FACTOR}
          <Button
            icon={icons.SimulatingIcon}
            title="Four times the runs tell a change half the size"
            disabled={effects.stale}
            onclick={() => (runsFactor *= 4)}
          >
            Run {runsFactor * 4}× as many
          </Button>
        {/if}
      </div>
    {:else if !effects.failure && !effects.stopped}
      <p class="summary soft text-lg medium" role="status">Working out the targets…</p>
    {/if}
    {#if effects.progress !== null || effects.stopped || effects.failure}
      <div><StudyStatus study={effects} /></div>
    {/if}
    {#if comparison.typed.length > 0}
      {#if effects.value?.targets.length}
        <PageSection title="Targets" stale={effects.stale}>
          <Moves moves={effects.value.targets} />
        </PageSection>
      {/if}
      <PageSection title="What was typed in">
        <Typed groups={comparison.typed} from={answer.args.new.type === 'current' ? answer.args.old : null} />
      </PageSection>
    {/if}
    {#if effects.value?.scenarios.length}
      <PageSection
        title="Scenarios"
        stale={effects.stale}
        hint="With the same seed, both versions are played with the same dice"
      >
        {#each effects.value.scenarios as { title, moves, caveats }, index (index)}
          <Moves {title} {moves} />
          {#each caveats as caveat (caveat)}<Notice tone="warn">{caveat}</Notice>{/each}
        {/each}
      </PageSection>
    {/if}
    {#if comparison.followed.length > 0}
      <PageSection title="What followed" hint="Computed values that moved">
        <Followed followed={comparison.followed} />
      </PageSection>
    {/if}
    {#if comparison.curves.length > 0}<PageSection title="Curves">
        <ChartCards cards={comparison.curves} />
      </PageSection>{/if}
  </div>
{:else}
  <p class="sheet hint" role="status">Comparing…</p>
{/if}

<style>
  .sides {
    flex: none;
    padding: var(--space-2) max(var(--space-5), 50% - 480px);
    border-bottom: var(--line);
  }
  p.sheet {
    padding: var(--space-5);
  }
</style>
