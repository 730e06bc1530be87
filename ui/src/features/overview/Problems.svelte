<script lang="ts">
  import type { Problem } from '../../backend/bindings';
  import { ErrorIcon } from '../../design/icons';
  import { numbers } from '../../lib/numbers';
  import { navigation } from '../../project/navigation.svelte';

  let { problems }: { problems: Problem[] } = $props();
</script>

<section class="stack" aria-label="Problems">
  <h2 class="heading">Problems</h2>
  <ul class="card">
    {#each problems as { place, message, count }, index (index)}
      <li>
        <button class="item" onclick={() => navigation.goTo(place)}>
          <ErrorIcon color="var(--bad)" />
          <span class="grow"><code>{place.label}</code><br /><span class="soft">{message}</span></span>
          {#if count > 1}<span class="hint figure">and {numbers.full(count - 1)} more</span>{/if}
        </button>
      </li>
    {/each}
  </ul>
</section>

<style>
  section {
    gap: var(--space-2);
  }
  ul {
    overflow: hidden;
  }
  .item {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-4);
    border-radius: 0;
    overflow-wrap: anywhere;
  }
</style>
