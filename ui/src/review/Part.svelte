<!-- A titled part of a page that is read from top to bottom. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  let { title, hint = '', children }: { title: string; hint?: string; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="row">
    <h2 class="heading">{title}</h2>
    <span class="hint clip">{hint}</span>
  </div>
  {@render children()}
</section>

<style>
  section {
    gap: var(--space-2);
  }
</style>
