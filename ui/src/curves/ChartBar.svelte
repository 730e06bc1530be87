<script lang="ts">
  import type { CurveQuery, CurveView, Notation } from '../backend/bindings';
  import { call, pickFile } from '../backend/shell';
  import Button from '../design/Button.svelte';
  import { ChartImageIcon } from '../design/icons';
  import { openMenu } from '../design/menu';
  import Segmented from '../design/Segmented.svelte';
  import { reported, toasts } from '../design/toasts.svelte';
  import { fileName, folderOf } from '../lib/paths';
  import { project } from '../project/project.svelte';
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
  /** A saved picture has one size, whatever the window's. */
  const SAVED_SIZE = { width: 1200, height: 675 };

  const notationItems = $derived(
    (Object.keys(NOTATIONS) as Notation[]).map((notation) => ({
      label: `${NOTATIONS[notation].label}: ${NOTATIONS[notation].example}`,
      chosen: notation === look.notation,
      run: () => (look = { ...look, notation }),
    })),
  );

  async function save(ending: string) {
    const path = await pickFile({
      title: 'Save the chart',
      kind: `${ending.toUpperCase()} picture`,
      extensions: [ending],
      folder: folderOf(project.outline.path),
      save_as: `${name}.${ending}`,
    });
    if (!path) return;
    const canvas = { ...request.canvas, ...SAVED_SIZE };
    await call('save_chart', { query: { ...request, canvas, what_if: [] }, path });
    toasts.show('good', `Saved ${fileName(path)}.`);
  }

  const saveItems = ['png', 'svg'].map((ending) => ({
    label: `Save as ${ending.toUpperCase()}…`,
    run: () => reported(save(ending)),
  }));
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
  <Button
    small
    icon={ChartImageIcon}
    title="Save the chart"
    onclick={(event) => openMenu(event, saveItems)}
  />
</div>

<style>
  .row {
    gap: 2px;
    padding: var(--space-2) 10px 0 var(--space-3);
  }
</style>
