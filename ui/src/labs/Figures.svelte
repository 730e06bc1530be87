<script lang="ts">
  import type { LabFigure } from '../backend/bindings';
  import { numbers, shownText } from '../lib/numbers';

  let { figures }: { figures: LabFigure[] } = $props();
</script>

<dl>
  {#each figures as { label, value, unit } (label)}
    <div class="row" data-figure={label}>
      <dt class="soft">{label}</dt>
      <dd class="figure">{shownText(value, (number) => numbers.amount(number, unit))}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0 var(--space-4);
  }
  div {
    align-items: baseline;
    gap: 6px;
  }
  dd {
    font-size: var(--text-lg);
    font-weight: var(--bold);
  }
</style>
