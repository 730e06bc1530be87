<!-- Charts side by side, each under its finding. -->
<script lang="ts">
  import type { ChartCard } from '../../backend/bindings';
  import Card from './ChartCard.svelte';

  let { cards }: { cards: ChartCard[] } = $props();
</script>

<ul>
  {#each cards as card (`${card.id} ${card.title}`)}
    <li class="card" data-card={card.title}><Card {card} /></li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    gap: var(--space-3);
  }
</style>
