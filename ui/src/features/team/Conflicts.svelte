<!-- Each conflict with its two versions, of which one is picked. -->
<script lang="ts">
  import type { MergeConflict, MergeSide } from '../../backend/bindings';
  import { TickIcon } from '../../design/icons';

  interface Props {
    conflicts: MergeConflict[];
    titles: Record<MergeSide, string>;
    choose: (key: string, side: MergeSide) => void;
  }

  let { conflicts, titles, choose }: Props = $props();

  const SIDES = ['ours', 'theirs'] as const;

  function hint({ kind, base }: MergeConflict) {
    if (kind === 'same_name') return 'Both stay. Which keeps the name?';
    if (base === null) return 'Each copy settled this its own way';
    return kind === 'deleted' ? 'Deleted in one copy' : `Was ${base || 'blank'}`;
  }
</script>

<div class="card flex-none">
  <div class="line heading">
    <span>Where</span>
    {#each SIDES as side (side)}<span class="clip">{titles[side]}</span>{/each}
  </div>
  {#each conflicts as conflict (conflict.key)}
    <div class="line" role="group" aria-label={conflict.place}>
      <p><strong>{conflict.place}</strong><br /><span class="hint">{hint(conflict)}</span></p>
      {#each SIDES as side (side)}
        <button
          type="button"
          class="row"
          data-side={side}
          title={titles[side]}
          aria-pressed={conflict.winner === side}
          onclick={() => choose(conflict.key, side)}
        >
          <span class={['grow', { soft: !conflict[side] }]}>{conflict[side] || 'blank'}</span>
          {#if conflict.winner === side}<TickIcon />{/if}
        </button>
      {/each}
    </div>
  {/each}
</div>

<style>
  .line {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: var(--space-2);
    padding: var(--space-2) var(--space-3);
    overflow-wrap: anywhere;
  }
  button {
    padding: var(--space-1) 10px;
    border: 1px solid var(--border-strong);
    border-radius: var(--radius);
    text-align: left;
    white-space: pre-wrap;
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-pressed='true'] {
    border-color: var(--accent);
    background: var(--accent-wash);
    color: var(--accent-ink);
  }
</style>
