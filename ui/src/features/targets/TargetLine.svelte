<!-- A target in one line: status, name, value, and the band as a picture and in words. -->
<script lang="ts">
  import type { TargetView } from '../../backend/bindings';
  import Band from '../../verdicts/Band.svelte';
  import Status from '../../verdicts/Status.svelte';
  import { caveatLabel, summaryText, valueText } from '../../verdicts/words';

  let { target }: { target: TargetView } = $props();
</script>

<span class="line grow" data-target={target.name} data-status={target.status}>
  <span class="columns">
    <Status status={target.status} stale={target.is_stale} />
    <span class="row">
      <span class="clip" title={target.name}>{target.name}</span>
      {#if target.caveats[0]}<span class="tag pill warn" title={target.caveats[0].message}>
          {caveatLabel(target.caveats[0])}
        </span>{/if}
    </span>
    <strong
      class="figure clip medium"
      title={target.rows && `Worst off: ${target.rows.worst_name}, at ${valueText(target)}`}
    >
      {summaryText(target)}
    </strong>
    <Band {target} />
    <span class="hint figure clip" title="Wanted: {target.band_text}">{target.band_text}</span>
  </span>
</span>

<style>
  .line {
    container-type: inline-size;
  }
  .columns {
    display: grid;
    grid-template-columns: 15px minmax(0, 1fr) auto 20% 112px;
    align-items: center;
    gap: var(--space-2);
  }
  .tag {
    flex: none;
    font-size: var(--text-sm);
  }
  @container (width < 520px) {
    .columns {
      grid-template-columns: 15px minmax(0, 1fr) auto 17% 76px;
    }
  }
</style>
