<!-- Each preset at its closest to some points. Pointing at one shows it in the chart. -->
<script lang="ts">
  import type { CurveView, FitSource } from '../../backend/bindings';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import Notice from '../../design/Notice.svelte';
  import Segmented from '../../design/Segmented.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { numbers } from '../../lib/numbers';
  import { preview, previews } from '../../project/preview.svelte';
  import { query } from '../../project/query.svelte';
  import { askForText } from './points';

  let { id, curve }: { id: string; curve: CurveView } = $props();

  let picked = $state.raw<FitSource>();
  const hasBaseline = $derived(curve.baseline !== null);
  const to: FitSource = $derived(
    picked && (picked.type !== 'baseline' || hasBaseline)
      ? picked
      : { type: hasBaseline ? 'baseline' : 'values' },
  );
  const fits = query('fit', () => ({ id, to }));

  const sources = $derived([
    { value: 'values' as const, label: 'This curve' },
    ...(hasBaseline ? [{ value: 'baseline' as const, label: 'The baseline' }] : []),
    { value: 'pasted' as const, label: 'Pasted points…' },
  ]);

  function pick(type: FitSource['type'] = 'values') {
    if (type !== 'pasted') picked = { type };
    else {
      const take = async (text: string, cumulative: boolean) => {
        // Tried first, so that points that cannot be fitted are refused where they can be mended.
        await call('fit', { id, to: { type, text, cumulative } });
        picked = { type, text, cumulative };
      };
      askForText({ title: 'Fit to points', id, list: null, take });
    }
  }

  const percent = (value: number) => numbers.full(value, { percent: true, decimals: 1 });
</script>

<div class="row">
  <span class="soft">Fit a preset to</span>
  <Segmented label="Fit to" options={sources} bind:value={() => to.type, pick} />
</div>

{#if fits.stale}
  <p class="hint">Fitting…</p>
{:else if fits.failure}
  <Notice>{fits.failure.message}</Notice>
{:else}
  {#if fits.value?.[0]?.also}<Notice tone="info">{fits.value[0].also}</Notice>{/if}
  <ul class="bleed" aria-label="Fits">
    {#each fits.value ?? [] as fit (fit.preset)}
      {const parameters = $derived(
        fit.parameters.map(({ label, value }) => `${label} ${numbers.full(value)}`).join(' · '),
      )}
      <li class="item" {@attach previews(fit.changes)}>
        <strong class="medium figure">{fit.preset}</strong>
        <span class="grow hint">{parameters}</span>
        <span class="figure soft" title="On average">{percent(fit.average_error)} off</span>
        <span class="figure hint worst right" title="At worst">
          {fit.worst_error > 0 ? `${percent(fit.worst_error)} at level ${fit.worst_level}` : 'Exact'}
        </span>
        <Button small onclick={() => reported(preview.commit([...fit.changes]))}>Apply</Button>
      </li>
    {/each}
  </ul>
{/if}

<style>
  .worst {
    min-width: 112px;
  }
</style>
