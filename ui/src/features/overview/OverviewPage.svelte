<script lang="ts">
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import * as icons from '../../design/icons';
  import Segmented from '../../design/Segmented.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { openSettings } from '../../forms/settings';
  import { Stored } from '../../lib/stored.svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import PageSection from '../../page/PageSection.svelte';
  import { KIND_ICONS } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { Query } from '../../project/query.svelte';
  import { addThing } from '../../project/things';
  import { study } from '../../simulation/study.svelte';
  import StudyStatus from '../../simulation/StudyStatus.svelte';
  import { chooseImport } from '../exchange';
  import { APPROVALS, ChartCards, CommentList, openReport, review, takeSnapshot } from '../review';
  import { newScenarioActions } from '../scenarios';
  import Findings from './Findings.svelte';
  import Problems from './Problems.svelte';
  import Sliders from './Sliders.svelte';
  import Timeline from './Timeline.svelte';

  const ARRANGEMENTS = [
    { value: 'group', label: 'By group' } as const,
    { value: 'owner', label: 'By owner' } as const,
  ];

  const { outline } = $derived(project);
  const tiles = $derived(
    (['table', 'curve'] as const).flatMap((kind) => outline[`${kind}s`].map((item) => ({ ...item, kind }))),
  );
  const isEmpty = $derived(
    tiles.length + outline.constants.length + outline.rules.length + outline.targets.length === 0,
  );

  // A simulation that ends changes the findings, but not the revision.
  const waiting = $derived(outline.targets.filter(({ is_stale }) => is_stale).length);
  const answer = new Query(
    () => waiting,
    () => call('overview', {}),
  );
  const timelines = study('timelines', () => ({}));
  const isSlow = $derived(outline.scenarios.length > 0 && (timelines.progress !== null || timelines.stopped));
  const overview = $derived(answer.value);
  const by = new Stored<'group' | 'owner'>('overview by', 'group');
  const latest = $derived(outline.review.snapshots.at(-1));
  const comments = $derived(outline.review.comments.filter(({ resolved }) => !resolved));
</script>

<PageHeader
  icon={icons.OverviewIcon}
  title="Overview"
  summary={latest && `Latest snapshot: ${latest.name}, ${APPROVALS[latest.approval].label.toLowerCase()}`}
>
  {#if latest}
    <Button
      look="quiet"
      icon={icons.CompareIcon}
      onclick={() => review.compare({ type: 'snapshot', id: latest.id })}
    >
      What changed
    </Button>
  {:else if !isEmpty}
    <Button look="quiet" icon={icons.SnapshotIcon} onclick={takeSnapshot}>Snapshot</Button>
  {/if}
  {#if !isEmpty}<Button look="quiet" icon={icons.ReportIcon} onclick={() => openReport()}>Report</Button>{/if}
</PageHeader>

{#if isEmpty}
  <Empty
    icon={icons.OverviewIcon}
    title="An empty project"
    text="Tables hold your items and monsters, curves your XP and stats, and targets what must stay true. Start with any of them."
  >
    <Button look="primary" icon={icons.ImportIcon} onclick={() => reported(chooseImport())}>
      Import a spreadsheet
    </Button>
    <Button icon={icons.TableIcon} onclick={() => addThing('table')}>New table</Button>
    <Button icon={icons.CurveIcon} onclick={() => addThing('curve')}>New curve</Button>
  </Empty>
{:else}
  <div class="sheet">
    <div>
      <div class="row">
        <h2 class="title clip">{outline.title}</h2>
        <Button small icon={icons.RenameIcon} title="Edit the name and note" onclick={openSettings} />
      </div>
      {#if !review.isReadOnly}<p class="soft note">{outline.note}</p>{/if}
    </div>

    {#if outline.problems.length > 0}<Problems problems={outline.problems} />{/if}

    {#if review.isReadOnly}<Sliders />{/if}

    {#if overview}
      <section class="stack gap-2" aria-label="Standing" aria-busy={answer.stale}>
        <div class="row">
          <h2 class="grow summary text-lg">{overview.summary}</h2>
          {#if overview.findings.some(({ target }) => target.owner)}
            <Segmented label="Arrange" options={ARRANGEMENTS} bind:value={by.value} />
          {/if}
        </div>
        {#if overview.findings.length > 0}
          <Findings findings={overview.findings} by={by.value} />
        {:else}
          <div class="row none">
            <span class="grow soft">
              A target says what must stay true, and each edit shows whether it does.
            </span>
            {#if outline.tables.length > 0 && outline.scenarios.length === 0}
              {#each newScenarioActions().slice(0, 1) as { id, noun, run } (id)}<Button
                  icon={icons.ScenarioIcon}
                  onclick={run}
                >
                  Set up a {noun}
                </Button>{/each}
            {/if}
            <Button icon={icons.AddIcon} onclick={() => addThing('target')}>Add a target</Button>
          </div>
        {/if}
      </section>
      {#if timelines.value?.length ?? isSlow}
        <PageSection title="Milestones">
          {#snippet status()}<StudyStatus study={timelines} />{/snippet}
          {#each timelines.value ?? [] as timeline (timeline.card.id)}
            <Timeline {timeline} stale={timelines.stale} />
          {/each}
        </PageSection>
      {/if}
      {#if overview.playtests.length > 0}<PageSection title="Playtests">
          <ChartCards cards={overview.playtests} />
        </PageSection>{/if}
      {#if overview.pinned.length > 0}<PageSection title="Pinned charts">
          <ChartCards cards={overview.pinned} />
        </PageSection>{/if}
    {/if}

    {#if comments.length > 0}<PageSection title="Open comments"><CommentList {comments} /></PageSection>{/if}

    <section class="stack gap-2">
      {#if tiles.length > 0}<h2 class="heading">Tables and curves</h2>{/if}
      <ul class="tiles">
        {#each tiles as { kind, id, name, summary } (id)}
          {const Glyph = $derived(KIND_ICONS[kind])}
          <li>
            <button class="item" onclick={() => navigation.go({ kind, id })}>
              <Glyph color="var(--accent-ink)" />
              <span class="grow">
                <strong class="clip medium">{name}</strong><span class="hint clip">{summary}</span>
              </span>
            </button>
          </li>
        {/each}
      </ul>
    </section>
  </div>
{/if}

<style>
  .title {
    font-size: var(--text-xl);
    letter-spacing: -0.01em;
  }
  .note {
    max-width: 760px;
    margin-top: var(--space-1);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
  .tiles {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(236px, 1fr));
    gap: var(--space-2);
  }
  .tiles .item {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4);
    border: var(--line);
    border-radius: var(--radius-lg);
  }
  .tiles .clip {
    display: block;
  }
  .none {
    border: var(--line);
    border-radius: var(--radius-lg);
    padding: var(--space-3) var(--space-4);
  }
</style>
