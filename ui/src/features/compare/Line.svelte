<!-- One change: where, from what, and to what. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ChangeRow } from '../../backend/bindings';

  let { line, children }: { line: ChangeRow; children?: Snippet } = $props();
</script>

<li class="row">
  <span class="where">{line.subject} <span class="soft">{line.what}</span></span>
  <span class="grow values right">
    <span class="soft">{line.old}</span>
    {#if line.old && line.new}<span class="soft">→</span>{/if}
    {line.new}
  </span>
  <span class="hint figure difference right">{line.difference}</span>
  {@render children?.()}
</li>

<style>
  li {
    min-height: 28px;
    padding: 2px var(--space-2) 2px var(--space-4);
    overflow-wrap: anywhere;
  }
  .where {
    max-width: 50%;
  }
  .values {
    font-variant-numeric: tabular-nums;
  }
  .difference {
    min-width: 48px;
  }
</style>
