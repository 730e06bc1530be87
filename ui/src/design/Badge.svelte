<script lang="ts">
  import type { Icon } from './icons';

  let { icon: Glyph }: { icon: Icon } = $props();
</script>

<span><Glyph /></span>

<style>
  span {
    display: flex;
    padding: var(--space-3);
    border-radius: var(--radius-lg);
    background: var(--accent-wash);
    color: var(--accent-ink);
  }
  span :global(.lucide) {
    width: 20px;
    height: 20px;
  }
</style>
