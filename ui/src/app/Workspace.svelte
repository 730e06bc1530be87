<script lang="ts">
  import { onDestroy, tick } from 'svelte';
  import { isOverlayOpen } from '../design/overlay';
  import ChartPage from '../features/charts/ChartPage.svelte';
  import ComparePage from '../features/compare/ComparePage.svelte';
  import ConstantsPage from '../features/constants/ConstantsPage.svelte';
  import CurvePage from '../features/curves/CurvePage.svelte';
  import ProfilesPage from '../features/exchange/ProfilesPage.svelte';
  import OverviewPage from '../features/overview/OverviewPage.svelte';
  import { problemsPanel } from '../features/problems/panel.svelte';
  import ProblemsPanel from '../features/problems/ProblemsPanel.svelte';
  import ReadOnlyBar from '../features/review/ReadOnlyBar.svelte';
  import SnapshotsPage from '../features/review/SnapshotsPage.svelte';
  import RulePage from '../features/rules/RulePage.svelte';
  import ScenarioPage from '../features/scenarios/ScenarioPage.svelte';
  import SearchPage from '../features/searches/SearchPage.svelte';
  import TablePage from '../features/tables/TablePage.svelte';
  import TargetsPage from '../features/targets/TargetsPage.svelte';
  import TargetStrip from '../features/targets/TargetStrip.svelte';
  import LiveExport from '../features/exchange/LiveExport.svelte';
  import FileWatch from '../features/team/FileWatch.svelte';
  import VariantsPage from '../features/variants/VariantsPage.svelte';
  import { view } from '../lib/view.svelte';
  import { isReviewPage, navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import { checkScenarios } from '../simulation/findings.svelte';
  import { forgetStudies } from '../simulation/study.svelte';
  import Inspector from './inspector/Inspector.svelte';
  import Sidebar from './sidebar/Sidebar.svelte';

  const LIST_PAGES = {
    project: OverviewPage,
    constant: ConstantsPage,
    target: TargetsPage,
    profile: ProfilesPage,
    compare: ComparePage,
    snapshot: SnapshotsPage,
    variant: VariantsPage,
  };
  const THING_PAGES = {
    table: TablePage,
    curve: CurvePage,
    rule: RulePage,
    scenario: ScenarioPage,
    search: SearchPage,
    matchups: SearchPage,
    chart: ChartPage,
  };

  const { kind, id } = $derived(navigation.page);

  /** Tab goes on from the top of a page that has just opened, unless the page or its sidebar entry has the focus. */
  function leadInto(main: HTMLElement) {
    void [kind, id];
    void tick().then(() => {
      if (!isOverlayOpen() && !document.activeElement?.closest('main, nav [aria-current]')) main.focus();
    });
  }

  checkScenarios();
  onDestroy(forgetStudies);
</script>

<div class="workspace">
  {#if view.sidebar.value}<Sidebar />{/if}
  <main class="stack gap-0" tabindex="-1" {@attach leadInto}>
    <FileWatch />
    <LiveExport />
    {#if project.outline.review.what_ifs}<ReadOnlyBar whatIfs={project.outline.review.what_ifs} />{/if}
    {#if isReviewPage(kind) || kind === 'project' || kind === 'constant' || kind === 'target' || kind === 'profile'}
      {const Page = $derived(LIST_PAGES[kind])}
      <Page />
    {:else}
      <!-- Unlike `#key`, this leaves a page that is being torn down its own thing, for a last edit to reach. -->
      {#each navigation.thing ? [navigation.thing] : [] as thing (thing.id)}
        {const Page = $derived(THING_PAGES[kind])}
        <Page {thing} />
      {/each}
    {/if}
    {#if problemsPanel.isOpen}<ProblemsPanel />{/if}
  </main>
  {#if view.inspector.value}<Inspector />{/if}
  <TargetStrip />
</div>

<style>
  .workspace {
    display: grid;
    grid-template: minmax(0, 1fr) auto / auto minmax(0, 1fr) auto;
    height: 100%;
  }
  main {
    grid-column: 2;
    outline: none;
    background: var(--surface);
  }
</style>
