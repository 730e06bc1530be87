<!-- The tabs under the chart. -->
<script lang="ts">
  import type { CurveView, PointList } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { DownIcon, PasteIcon, UpIcon } from '../../design/icons';
  import Tabs from '../../design/Tabs.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import Fits from './Fits.svelte';
  import LevelGrid from './LevelGrid.svelte';
  import type { PickLevel } from './look';
  import Metrics from './Metrics.svelte';
  import Milestones from './Milestones.svelte';
  import { askForPoints } from './points';

  let { id, curve, onpick }: { id: string; curve: CurveView | undefined; onpick: PickLevel } = $props();

  const TABS = ['Milestones', 'Levels', 'Metrics', 'Fit'].map((key) => ({ key, label: key }));
  let chosen = $state<string>();
  let isTall = $state(false);
  let wanted = $state.raw<{ level: number }>();

  const tab = $derived(chosen ?? (curve?.has_pacing === false ? 'Levels' : 'Milestones'));
  const list: PointList = $derived(curve?.level_field === 'points' ? 'points' : 'overrides');

  function showLevel(level: number) {
    chosen = 'Levels';
    wanted = { level };
  }

  $effect(() => {
    const { level } = navigation.page;
    if (level != null) showLevel(level);
  });
</script>

<section class={['stack gap-0 flex-none', { tall: isTall }]} aria-label="Details">
  <header class="row">
    <Tabs label="Details" tabs={TABS} current={tab} onpick={(key) => (chosen = key)} />
    {#if tab === 'Levels'}
      <Button small look="quiet" icon={PasteIcon} onclick={() => askForPoints(id, list)}>Paste {list}</Button>
    {/if}
    <Button
      small
      icon={isTall ? DownIcon : UpIcon}
      title={isTall ? 'Make smaller' : 'Make taller'}
      onclick={() => (isTall = !isTall)}
    />
  </header>
  {#if curve && tab === 'Levels'}
    <LevelGrid {id} {curve} {wanted} {onpick} />
  {:else if curve}
    <div class="stack" role="tabpanel">
      {#if tab === 'Milestones'}
        <Milestones {id} {curve} />
      {:else if tab === 'Metrics'}
        <Metrics metrics={curve.metrics} {showLevel} />
      {:else}
        <Fits {id} {curve} />
      {/if}
    </div>
  {/if}
</section>

<style>
  section {
    height: clamp(150px, 50vh - 160px, 380px);
    border-top: var(--line);
  }
  .tall {
    height: 52%;
  }
  header {
    flex: none;
    gap: 2px;
    padding: 0 10px 0 var(--space-2);
    border-bottom: var(--line);
  }
  [role='tabpanel'] {
    flex: 1;
    gap: var(--space-2);
    padding: 10px var(--space-4);
    overflow: hidden auto;
  }
</style>
