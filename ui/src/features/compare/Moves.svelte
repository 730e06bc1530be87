<!-- Targets or results, before and after. Those that stayed the same are folded away. -->
<script lang="ts">
  import type { Shift } from '../../backend/bindings';
  import { ArrowIcon, DownIcon, RightIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import Standing from '../../verdicts/Standing.svelte';

  let { moves, title }: { moves: Shift[]; title?: string } = $props();

  let showsAll = $state(false);
  // A scenario has many results, so its noise is folded away too.
  const isShown = ({ has_moved, is_noise }: Shift) => has_moved || (is_noise && !title);
  const same = $derived(moves.filter((move) => !isShown(move)).length);
</script>

<ul class="card item-list">
  {#if title}<li class="row head"><h3 class="clip">{title}</h3></li>{/if}
  {#each moves.filter((move) => showsAll || isShown(move)) as move, index (index)}
    <li class="move" data-move={move.name}>
      <div class={{ row: title }}>
        <p class="clip name flex-none medium">{move.name}</p>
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
        {title
          ? `${count(same, 'result')} too small to tell at this many runs`
          : `${count(same, 'target')} stayed the same`}
      </button>
    </li>
  {/if}
</ul>

<style>
  .move {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto auto minmax(96px, auto);
    align-items: center;
    gap: var(--space-3);
    padding: 6px var(--space-4);
  }
  .name {
    max-width: 100%;
  }
</style>
