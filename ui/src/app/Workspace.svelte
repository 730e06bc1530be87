<script lang="ts">
  import { onDestroy, tick } from 'svelte';
  import ChartPage from '../charts/ChartPage.svelte';
  import ComparePage from '../compare/ComparePage.svelte';
  import ConstantsPage from '../constants/ConstantsPage.svelte';
  import CurvePage from '../curves/CurvePage.svelte';
  import { isOverlayOpen } from '../design/overlay';
  import ProfilesPage from '../exchange/ProfilesPage.svelte';
  import Inspector from '../inspector/Inspector.svelte';
  import OverviewPage from '../overview/OverviewPage.svelte';
  import { problemsPanel } from '../problems/panel.svelte';
  import ProblemsPanel from '../problems/ProblemsPanel.svelte';
  import { isReviewPage, navigation } from '../project/navigation.svelte';
  import { project } from '../project/project.svelte';
  import ReadOnlyBar from '../review/ReadOnlyBar.svelte';
  import SnapshotsPage from '../review/SnapshotsPage.svelte';
  import RulePage from '../rules/RulePage.svelte';
  import ScenarioPage from '../scenarios/ScenarioPage.svelte';
  import { clearShelves } from '../scenarios/shelf';
  import Sidebar from '../sidebar/Sidebar.svelte';
  import TablePage from '../tables/TablePage.svelte';
  import TargetsPage from '../targets/TargetsPage.svelte';
  import TargetStrip from '../targets/TargetStrip.svelte';
  import FileWatch from '../team/FileWatch.svelte';
  import VariantsPage from '../variants/VariantsPage.svelte';
  import { view } from './view.svelte';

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

  onDestroy(clearShelves);
</script>

<div class="workspace">
  {#if view.sidebar.value}<Sidebar />{/if}
  <main tabindex="-1" {@attach leadInto}>
    <FileWatch />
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
    display: flex;
    flex-direction: column;
    grid-column: 2;
    outline: none;
    background: var(--surface);
  }
</style>
