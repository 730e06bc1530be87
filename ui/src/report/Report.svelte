<!-- One of an engine's reports, under a line with its controls and its progress. -->
<script lang="ts">
  import type { Block } from '../backend/bindings';
  import { study } from '../simulation/study.svelte';
  import StudyStatus from '../simulation/StudyStatus.svelte';
  import Blocks from './Blocks.svelte';
  import type { Host } from './host.svelte';

  let {
    key,
    before = [],
    after = [],
    host,
  }: { key: string; before?: Block[]; after?: Block[]; host: Host } = $props();

  const question = (first_look: boolean) => ({ id: host.id, key, options: host.options, first_look });
  const first = study('scenario_report', () => question(true));
  const needsAll = $derived(!first.stale && first.value?.is_estimate === true);
  const all = study('scenario_report', () => (needsAll ? question(false) : null));
  const running = $derived(needsAll ? all : first);

  // While the next first look runs, the best answer so far stays.
  let report = $state.raw<typeof first.value>();
  $effect.pre(() => {
    if (!first.stale || !report) report = needsAll && !all.stale ? all.value : first.value;
  });

  // An estimate is not out of date, so the status is not told of it.
  const status = $derived({
    value: first.stale ? report : undefined,
    failure: running.failure,
    progress: running.progress,
    stopped: running.stopped,
    stop: () => running.stop(),
    resume: () => running.resume(),
  });
</script>

<StudyStatus study={status}>
  <Blocks blocks={before} {host} />
  {#if report?.status.length}
    <div class="row" aria-busy={first.stale}><Blocks blocks={report.status} {host} /></div>
  {/if}
  <Blocks blocks={after} {host} />
</StudyStatus>
{#if report?.blocks.length}
  <div class="stack found" aria-busy={first.stale}><Blocks blocks={report.blocks} {host} /></div>
{/if}

<style>
  .found {
    flex: none;
  }
  .found:has(:global(.takes-height)) {
    flex: 1 0 auto;
  }
</style>
