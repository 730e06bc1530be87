<!-- A few cells as they are, and as a change would leave them. -->
<script lang="ts">
  import type { CellExample } from '../../backend/bindings';
  import { ArrowIcon } from '../../design/icons';

  let { examples }: { examples: CellExample[] } = $props();
</script>

<ul aria-label="Examples">
  {#each examples as { key, text, outcome }, index (index)}
    <li>
      <span class="soft clip">{key}</span>
      <span class="figure clip right">{text}</span>
      <ArrowIcon color="var(--ink-faint)" />
      <span class="outcome">{outcome}</span>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: fit-content(30%) fit-content(30%) auto 1fr;
    align-items: center;
    gap: var(--space-1) var(--space-3);
  }
  li {
    display: contents;
  }
  .outcome {
    font-variant-numeric: tabular-nums;
    overflow-wrap: anywhere;
  }
</style>
