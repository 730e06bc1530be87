<!-- Targets or results, before and after. Those that stayed the same are folded away. -->
<script lang="ts">
  import type { TargetChange } from '../backend/bindings';
  import { ArrowIcon, DownIcon, RightIcon } from '../design/icons';
  import { count } from '../lib/numbers';
  import Standing from '../review/Standing.svelte';

  let { moves, noun }: { moves: TargetChange[]; noun: string } = $props();

  let showsAll = $state(false);
  const same = $derived(moves.filter(({ has_moved }) => !has_moved).length);
</script>

<ul class="card">
  {#each moves.filter(({ has_moved }) => has_moved || showsAll) as move, index (index)}
    <li class="move" data-move={move.name}>
      <div>
        <p class="clip name">{move.name}</p>
        <p class="hint">{move.finding} {move.goal && `The goal is ${move.goal}.`}</p>
      </div>
      <span class="soft"><Standing standing={move.old} /></span>
      <ArrowIcon color="var(--ink-faint)" />
      <Standing standing={move.new} />
    </li>
  {/each}
  {#if same > 0}
    <li>
      <button class="item soft" aria-expanded={showsAll} onclick={() => (showsAll = !showsAll)}>
        {#if showsAll}<DownIcon />{:else}<RightIcon />{/if}
        {count(same, noun)} stayed the same
      </button>
    </li>
  {/if}
</ul>

<style>
  ul {
    overflow: hidden;
  }
  .move {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto minmax(96px, auto);
    align-items: center;
    gap: var(--space-3);
    padding: 6px var(--space-4);
  }
  .name {
    font-weight: var(--medium);
  }
  .item {
    height: 34px;
    padding: 0 var(--space-3);
    border-radius: 0;
  }
</style>
