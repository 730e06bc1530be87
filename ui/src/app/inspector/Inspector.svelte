<script lang="ts">
  import Section from '../../design/Section.svelte';
  import Explanation from '../../explain/Explanation.svelte';
  import ReviewSections from '../../features/review/ReviewSections.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import History from './History.svelte';
  import UsedBy from './UsedBy.svelte';

  const { subject, thing } = $derived(navigation.selection);
</script>

<aside class="stack gap-0 scrolls" aria-label="Inspector">
  <Section title="Explain">
    {#if subject}
      <Explanation {subject} />
    {:else}
      <p class="hint">Select a cell, a level, a constant or a target to see how its number comes about.</p>
    {/if}
  </Section>
  {#if thing}<Section title="Used by"><UsedBy {thing} /></Section>{/if}
  <ReviewSections />
  <Section title="History"><History /></Section>
</aside>

<style>
  aside {
    width: var(--inspector);
    padding-top: 3px;
    border-left: var(--line);
    contain: strict;
  }
</style>
