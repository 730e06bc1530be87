<script lang="ts">
  import type { CurveView, TimeUnit } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import Button from '../../design/Button.svelte';
  import { CloseIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import Picker from '../../design/Picker.svelte';
  import { preview } from '../../project/preview.svelte';
  import { project } from '../../project/project.svelte';
  import { deleteThing } from '../../project/things';
  import { SolveButton, TargetLine } from '../targets';

  let { id, curve }: { id: string; curve: CurveView } = $props();

  const UNITS = [
    { value: 'hours', label: 'hours' },
    { value: 'days', label: 'days' },
  ] as const;

  const lastLevel = $derived(curve.start_level + curve.level_count - 1);
  let level = $derived(String(lastLevel));
  let amount = $state('');
  let unit = $state<TimeUnit>('hours');
  let error = $state<string | null>(null);

  const milestones = $derived(preview.targets.filter(({ milestone }) => milestone?.curve === id));

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    error = /^\s*\d{1,9}\s*$/.test(level)
      ? await refusal(project.edit('set_milestone', { curve: id, level: Number(level), amount, unit }))
      : 'The level must be a whole number.';
    if (!error) amount = '';
  }
</script>

{#if curve.has_pacing}
  <form class="row" aria-label="Set a milestone" onsubmit={submit}>
    Level <input class="box figure" aria-label="Milestone level" inputmode="numeric" bind:value={level} />
    in
    <input
      class="box figure"
      aria-label="Milestone time"
      inputmode="decimal"
      placeholder="20"
      bind:value={amount}
    />
    <Picker label="Milestone unit" options={[...UNITS]} value={unit} onpick={(picked) => (unit = picked)} />
    <Button type="submit" look="plain" disabled={!amount.trim()}>Set milestone</Button>
  </form>
  {#if error}<Notice>{error}</Notice>{/if}
{:else}
  <p class="soft">Milestones need pacing. Say how fast players earn XP under Pacing, on the left.</p>
{/if}

<ul>
  {#each milestones as target (target.id)}
    <li class="row">
      <TargetLine {target} />
      <SolveButton {target} />
      <Button
        small
        icon={CloseIcon}
        title="Delete {target.name}"
        onclick={() => deleteThing({ kind: 'target', ...target })}
      />
    </li>
  {:else}
    {#if curve.has_pacing}
      <li class="hint">
        Say when a player should reach a level. Prumo marks it on the chart, and finds what would meet it.
      </li>
    {/if}
  {/each}
</ul>

<style>
  input {
    width: 56px;
    text-align: right;
  }
  li.row {
    gap: var(--space-1);
    height: 30px;
    margin-right: -6px;
  }
</style>
