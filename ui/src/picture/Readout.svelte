<!-- What the pointer reads, beside the place that holds it. -->
<script lang="ts">
  import type { ReadoutText } from './readoutText';
  import Swatch from './Swatch.svelte';

  interface Props extends ReadoutText {
    /** To the left of its place. */
    flipped: boolean;
    /** Its place is this share of the way down the chart, and so of the way down the read-out. */
    down?: number;
  }

  let { title, lines, flipped, down = 0 }: Props = $props();
</script>

<div class={['floating', { flipped }]} role="tooltip" style:translate="0 {-100 * down}%">
  <p class="clip"><strong>{title}</strong></p>
  {#each lines as { label, text, entry }, index (index)}
    <p class="row">
      {#if entry}<Swatch {entry} />{/if}
      <span class="grow clip soft">{label}</span><span class="figure">{text}</span>
    </p>
  {/each}
</div>

<style>
  div {
    position: absolute;
    left: 12px;
    width: max-content;
    max-width: 240px;
    padding: 6px 10px;
    font-size: var(--text-sm);
  }
  .flipped {
    right: 12px;
    left: auto;
  }
</style>
