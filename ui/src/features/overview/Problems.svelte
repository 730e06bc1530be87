<script lang="ts">
  import type { Problem } from '../../backend/bindings';
  import { ErrorIcon } from '../../design/icons';
  import { numbers } from '../../lib/numbers';
  import PageSection from '../../page/PageSection.svelte';
  import { navigation } from '../../project/navigation.svelte';

  let { problems }: { problems: Problem[] } = $props();
</script>

<PageSection title="Problems">
  <ul class="card item-list">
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
</PageSection>
