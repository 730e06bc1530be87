<!-- A part of a side panel that folds away. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { DownIcon, RightIcon } from './icons';

  let {
    title,
    open = $bindable(true),
    children,
  }: { title: string; open?: boolean; children: Snippet } = $props();
</script>

<section aria-label={title}>
  <button type="button" class="row" aria-expanded={open} onclick={() => (open = !open)}>
    <span class="grow">{title}</span>
    {#if open}<DownIcon />{:else}<RightIcon />{/if}
  </button>
  {#if open}<div class="stack">{@render children()}</div>{/if}
</section>

<style>
  section {
    border-bottom: var(--line);
  }
  button {
    width: 100%;
    height: 38px;
    padding: 0 var(--space-3) 0 var(--space-4);
    font-size: var(--text-sm);
    font-weight: var(--bold);
    outline-offset: -3px;
  }
  button :global(.lucide) {
    color: var(--ink-faint);
  }
  .stack {
    gap: var(--space-2);
    padding: 0 var(--space-4) var(--space-4);
  }
</style>
