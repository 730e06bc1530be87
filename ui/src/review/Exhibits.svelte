<!-- Charts side by side, each under its finding. -->
<script lang="ts">
  import type { Exhibit } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { GoIcon } from '../design/icons';
  import { navigation } from '../project/navigation.svelte';
  import Picture from './Picture.svelte';

  let { exhibits }: { exhibits: Exhibit[] } = $props();
</script>

<ul>
  {#each exhibits as { id, title, finding, note, figure }, index (index)}
    <li class="card" data-exhibit={title}>
      <div class="stack">
        <div class="row">
          <h3 class="grow clip">{title}</h3>
          <Button small icon={GoIcon} title="Open {title}" onclick={() => navigation.goTo({ id })} />
        </div>
        <p class="grow soft">{finding} <span class="hint">{note}</span></p>
        <Picture {figure} />
      </div>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(340px, 100%), 1fr));
    gap: var(--space-3);
  }
  .stack {
    gap: var(--space-1);
    height: 100%;
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
    overflow-wrap: anywhere;
  }
</style>
