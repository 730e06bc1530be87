<!-- Several choices, each of which is on or off. -->
<script lang="ts">
  import type { Icon } from '../../design/icons';

  interface Props {
    label: string;
    chips: { label: string; on: boolean; icon?: Icon; toggle: () => unknown }[];
  }

  let { label, chips }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each chips as { label, on, icon: Glyph, toggle }, index (index)}
    <button type="button" class="row" aria-pressed={on} onclick={toggle}>
      {#if Glyph}<Glyph />{/if}<span class="clip">{label}</span>
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
    max-height: 152px;
    padding-block: 2px;
    overflow: hidden auto;
  }
  button {
    gap: var(--space-1);
    max-width: 200px;
    height: 24px;
    padding: 0 var(--space-2);
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius);
    color: var(--ink-faint);
    font-size: var(--text-sm);
  }
  button:hover {
    color: var(--ink);
  }
  [aria-pressed='true'] {
    border: 1px solid var(--accent);
    background: var(--accent-wash);
    color: var(--ink);
  }
</style>
