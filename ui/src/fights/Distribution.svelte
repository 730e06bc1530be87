<!-- How one number is spread over the fights. -->
<script lang="ts">
  import { view } from '../app/view.svelte';
  import type { FightReport, SpreadOf } from '../backend/bindings';
  import { call } from '../backend/shell';
  import Spots from '../charts/Spots.svelte';
  import { numbers } from '../lib/numbers';
  import { Query } from '../project/query.svelte';
  import ReadingLink from '../scenarios/ReadingLink.svelte';
  import { amount } from '../targets/words';

  let { id, of, report }: { id: string; of: SpreadOf; report: FightReport } = $props();

  const HEIGHT = 190;
  let width = $state(0);
  // It runs nothing itself, so it is asked again whenever a report arrives.
  let reports = 0;
  const arrival = $derived((void report, (reports += 1)));
  const spread = new Query(
    () => (width > 0 ? { id, of, canvas: { width, height: HEIGHT, theme: view.theme }, arrival } : null),
    ({ id, of, canvas }) => call('fight_spread', { id, of, canvas }),
  );

  function read({ item }: { item: number }) {
    const bar = spread.value?.bars[item];
    if (!bar || !spread.value) return undefined;
    const [from, to] = [amount(spread.value, bar.from), amount(spread.value, bar.to)];
    const lines = [{ label: 'Fights', text: numbers.brief(bar.share, { percent: true }) }];
    return { title: from === to ? from : `${from} to ${to}`, lines };
  }
</script>

<div>
  <div class="canvas" style:height="{HEIGHT}px" bind:clientWidth={width}>
    <Spots drawing={spread.value?.drawing ?? null} problem={spread.failure?.message} {read} />
  </div>
  <dl class="row">
    {#each spread.value?.percentiles ?? [] as reading (reading.name)}
      <div>
        <dt class="hint">{reading.name}</dt>
        <dd><ReadingLink {reading} /></dd>
      </div>
    {/each}
  </dl>
</div>

<style>
  .canvas {
    position: relative;
  }
  dl {
    justify-content: space-evenly;
    height: 38px;
    text-align: center;
  }
</style>
