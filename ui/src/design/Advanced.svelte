<!-- Rare options in a dialog, out of the way until asked for. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import { DownIcon, RightIcon } from './icons';

  let { children }: { children: Snippet } = $props();
  let isOpen = $state(false);
</script>

<div>
  <Button
    small
    look="quiet"
    icon={isOpen ? DownIcon : RightIcon}
    aria-expanded={isOpen}
    onclick={() => (isOpen = !isOpen)}
  >
    Advanced
  </Button>
</div>
{#if isOpen}{@render children()}{/if}

<style>
  div {
    margin-left: calc(-1 * var(--space-3));
  }
</style>
