<!-- An empty view: what it is for, and the first step. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Badge from './Badge.svelte';
  import type { Icon } from './icons';

  let { icon, title, text, children }: { icon: Icon; title: string; text: string; children?: Snippet } =
    $props();
</script>

<div class="empty stack">
  <Badge {icon} />
  <h2 class="text-lg">{title}</h2>
  <p class="soft">{text}</p>
  <div class="row">{@render children?.()}</div>
</div>

<style>
  .empty {
    align-items: center;
    gap: var(--space-2);
    margin: auto;
    padding: var(--space-5);
    text-align: center;
  }
  p {
    max-width: 400px;
    margin-bottom: var(--space-2);
  }
</style>
