<!-- The XP per minute, by ranges of levels. -->
<script lang="ts">
  import type { CurveView, RateRange } from '../../backend/bindings';
  import { refusal } from '../../backend/failure';
  import Button from '../../design/Button.svelte';
  import { AddIcon, CloseIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { numbers } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';

  let { id, curve, error }: { id: string; curve: CurveView; error: string | null } = $props();

  const PARTS = [
    { key: 'from_level', label: 'From' },
    { key: 'to_level', label: 'To' },
    { key: 'xp_per_minute', label: 'XP/min' },
  ] as const;

  // The whole list is sent, so a change must build on the last one before the backend's answer is back.
  let sent = $state.raw<{ ranges: RateRange[]; revision: number }>();
  const ranges = $derived(sent && curve.revision < sent.revision ? sent.ranges : curve.rate_ranges);
  let refused = $state<string | null>(null);

  async function store(changed: RateRange[]) {
    sent = { ranges: changed, revision: Infinity };
    refused = await refusal(project.edit('set_rate_ranges', { id, ranges: changed }));
    if (sent.ranges === changed) sent = { ranges: changed, revision: refused ? 0 : project.revision };
    return refused === null;
  }

  async function change(index: number, key: keyof RateRange, text: string) {
    const value = numbers.read(text);
    const isLevel = key !== 'xp_per_minute';
    if (value === null || (isLevel && (!Number.isInteger(value) || value < 0))) {
      refused = `“${text}” is not ${isLevel ? 'a level' : 'a number'}.`;
      return false;
    }
    return store(ranges.map((range, at) => (at === index ? { ...range, [key]: value } : range)));
  }

  function add() {
    const last = ranges.at(-1);
    const from_level = last ? last.to_level + 1 : curve.start_level;
    const to_level = Math.max(from_level, curve.start_level + curve.level_count - 1);
    return store([...ranges, { from_level, to_level, xp_per_minute: last?.xp_per_minute ?? 100 }]);
  }
</script>

<div class="ranges" role="group" aria-label="Rates by level">
  {#each PARTS as { key, label } (key)}<span class="hint">{label}</span>{/each}
  <Button small icon={AddIcon} title="Add a range of levels" onclick={add} />
  {#each ranges as range, index (index)}
    {#each PARTS as { key, label } (key)}
      <TextInput
        numeric
        label="{label}, range {index + 1}"
        value={numbers.editable(range[key])}
        oncommit={(text) => change(index, key, text)}
        onrevert={() => (refused = null)}
      />
    {/each}
    <Button
      small
      icon={CloseIcon}
      title="Remove range {index + 1}"
      onclick={() => store(ranges.toSpliced(index, 1))}
    />
  {/each}
</div>
{#if refused ?? error}<Notice>{refused ?? error}</Notice>{/if}

<style>
  .ranges {
    display: grid;
    grid-template-columns: 1fr 1fr 1.4fr auto;
    align-items: center;
    gap: var(--space-1);
  }
  .hint {
    padding-right: var(--space-2);
    text-align: right;
  }
</style>
