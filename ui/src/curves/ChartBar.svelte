<script lang="ts">
  import type { CurveQuery, CurveView, Notation } from '../backend/bindings';
  import { call } from '../backend/shell';
  import SaveButton from '../charts/SaveButton.svelte';
  import Button from '../design/Button.svelte';
  import { openMenu } from '../design/menu';
  import Segmented from '../design/Segmented.svelte';
  import { plotsFor, type Look } from './look';

  interface Props {
    name: string;
    curve: CurveView | undefined;
    request: CurveQuery;
    look: Look;
  }

  let { name, curve, request, look = $bindable() }: Props = $props();

  const NOTATIONS: Record<Notation, { label: string; example: string }> = {
    short: { label: 'Short', example: '12K' },
    scientific: { label: 'Scientific', example: '1e4' },
    letters: { label: 'Idle letters', example: '12aa' },
  };

  const notationItems = $derived(
    (Object.keys(NOTATIONS) as Notation[]).map((notation) => ({
      label: `${NOTATIONS[notation].label}: ${NOTATIONS[notation].example}`,
      chosen: notation === look.notation,
      run: () => (look = { ...look, notation }),
    })),
  );
</script>

<div class="row">
  <Segmented
    label="What to plot"
    options={plotsFor(curve)}
    bind:value={() => look.plot, (plot) => (look = { ...look, plot: plot ?? look.plot })}
  />
  <span class="grow"></span>
  <Button
    small
    look="quiet"
    title="Logarithmic scale"
    aria-pressed={look.log}
    onclick={() => (look = { ...look, log: !look.log })}
  >
    Log
  </Button>
  <Button
    small
    look="quiet"
    title="How large numbers are written"
    onclick={(event) => openMenu(event, notationItems)}
  >
    {NOTATIONS[look.notation].example}
  </Button>
  <SaveButton
    {name}
    write={(path, canvas) => call('save_chart', { query: { ...request, canvas, what_if: [] }, path })}
  />
</div>

<style>
  .row {
    gap: 2px;
    padding: var(--space-2) 10px 0 var(--space-3);
  }
</style>
