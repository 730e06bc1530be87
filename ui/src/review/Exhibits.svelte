<!-- Charts side by side, each under its finding. -->
<script lang="ts">
  import type { Exhibit } from '../backend/bindings';
  import ExhibitCard from './ExhibitCard.svelte';

  let { exhibits }: { exhibits: Exhibit[] } = $props();
</script>

<ul>
  {#each exhibits as exhibit (`${exhibit.id} ${exhibit.title}`)}
    <li class="card" data-exhibit={exhibit.title}><ExhibitCard {exhibit} /></li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    gap: var(--space-3);
  }
</style>
