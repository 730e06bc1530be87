<script lang="ts">
  import type { FormulaExample } from '../backend/bindings';

  let { example }: { example: FormulaExample } = $props();
</script>

<div class="example stack gap-0" role="note" aria-label="Example">
  <code class="selectable">{example.formula}</code>
  <p class="hint">{example.outcome}</p>
</div>

<style>
  .example {
    padding-left: var(--space-2);
    border-left: 2px solid var(--accent-wash);
  }
  code {
    color: var(--ink);
    font-size: var(--text-xs);
    overflow-wrap: anywhere;
    white-space: pre-wrap;
  }
</style>
