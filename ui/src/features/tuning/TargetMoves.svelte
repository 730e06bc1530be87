<!-- Each target that a proposal moves or leaves missed, before and after. -->
<script lang="ts">
  import type { Proposal, TargetView } from '../../backend/bindings';
  import { ArrowIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import Standing from '../../verdicts/Standing.svelte';
  import { summaryText } from '../../verdicts/words';

  let { proposal }: { proposal: Proposal } = $props();

  const moves = $derived(
    proposal.after.flatMap((after) => {
      const before = proposal.before.find(({ id }) => id === after.id);
      const isSame =
        before && JSON.stringify([before.value, before.rows]) === JSON.stringify([after.value, after.rows]);
      return before && !after.is_stale && !(isSame && after.status === 'met') ? [{ before, after }] : [];
    }),
  );
  const still = $derived(proposal.after.filter(({ is_stale }) => !is_stale).length - moves.length);
  const standing = (target: TargetView) => ({ value: summaryText(target), status: target.status });
</script>

<ul class="card" aria-label="Targets before and after">
  {#each moves as { before, after } (after.id)}
    <li data-move={after.name} data-status={after.status}>
      <span class="name">
        <span class="clip" title={after.name}>{after.name}</span>
        <span class="hint clip">Wanted {after.band_text}</span>
      </span>
      <span class="soft"><Standing standing={standing(before)} /></span>
      <ArrowIcon color="var(--ink-faint)" aria-label="to" />
      <strong class="medium"><Standing standing={standing(after)} /></strong>
    </li>
  {/each}
  {#if still > 0}<li class="hint rest">Unmoved, and holding: {count(still, 'target')}</li>{/if}
</ul>

<style>
  li {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto 15px minmax(96px, auto);
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-1) var(--space-3);
  }
  .rest {
    display: block;
  }
  .name {
    display: grid;
    line-height: 1.3;
  }
</style>
