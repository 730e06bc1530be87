<!-- A sweep's picture, and the point of it that was clicked. -->
<script lang="ts">
  import type { SweepView, TunableId } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import { ExportIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { count } from '../../lib/numbers';
  import Picture from '../../picture/Picture.svelte';
  import { savePicture } from '../../picture/saving';
  import { project } from '../../project/project.svelte';
  import { caveatLabel } from '../../verdicts/words';

  let { sweep, isOutdated, isRunning }: { sweep: SweepView; isOutdated: boolean; isRunning: boolean } =
    $props();

  let picked = $state<number>();
  const source = $derived({ type: 'kept', id: sweep.picture.id } as const);
  const point = $derived(sweep.tooltips[picked ?? -1]);
  const failed = $derived(sweep.points.filter(({ problem }) => problem !== null));
  const cutShort = $derived(sweep.points.flatMap(({ caveats }) => caveats.slice(0, 1)));
  const total = $derived(sweep.axes.reduce((all, { values }) => all * values.length, 1));

  function pickAt(x: number) {
    const [axis] = sweep.axes;
    picked = axis?.values.findIndex((value) => value * (axis.percent ? 100 : 1) === x);
  }

  async function use() {
    const inputs = sweep.points[picked ?? -1]?.inputs ?? [];
    const values = sweep.axes.map(({ key, now }, at): [TunableId, number] => [key, inputs[at] ?? now]);
    await project.apply(await call('tunable_changes', { values }));
  }
</script>

<Picture {source} {picked} stale={isOutdated} onpick={(item) => (picked = item)} onpickx={pickAt}>
  {#snippet tools()}
    <Button
      small
      icon={ExportIcon}
      title="Export the numbers as CSV"
      onclick={() => savePicture(source, 'Export the sweep', 'sweep.csv')}
    />
  {/snippet}
</Picture>
{#if failed[0]}
  <Notice tone="warn">No value at {count(failed.length, 'point')}: {failed[0].problem}</Notice>
{/if}
{#if cutShort[0]}
  <Notice tone="warn">
    {caveatLabel(cutShort[0])} at {count(cutShort.length, 'point')}. {cutShort[0].message}
  </Notice>
{/if}
{#if !isRunning && sweep.points.length < total}
  <Notice tone="info">Stopped after {sweep.points.length} of {count(total, 'point')}.</Notice>
{/if}
<div class="row point" role="group" aria-label="Selected point">
  {#if isOutdated}
    <Notice tone="info">This picture is out of date. Sweep again.</Notice>
  {:else if point}
    <span class="grow">
      <strong class="figure">{point.title}</strong>
      <span class="hint">{point.lines.map((line) => line.join(' ')).join(' · ')}</span>
    </span>
    <Button small onclick={() => reported(use())}>Use these values</Button>
  {:else}
    <span class="hint">Click a point to take its values.</span>
  {/if}
</div>

<style>
  .point {
    min-height: 36px;
    margin-block: calc(-1 * var(--space-2));
  }
</style>
