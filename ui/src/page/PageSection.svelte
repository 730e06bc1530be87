<!-- A titled part of a page that is read from top to bottom. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    hint?: string;
    stale?: boolean;
    /** At the end of the title's line. */
    status?: Snippet;
    children: Snippet;
  }

  let { title, hint = '', stale = false, status, children }: Props = $props();
</script>

<section class="stack gap-2" aria-label={title} aria-busy={stale}>
  <div class="row">
    <h2 class="heading">{title}</h2>
    <span class="hint clip">{hint}</span>
    {#if status}<div class="grow">{@render status()}</div>{/if}
  </div>
  {@render children()}
</section>
