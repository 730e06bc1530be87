<script lang="ts">
  import { AddIcon } from '../design/icons';
  import type { TypeAhead } from './choices.svelte';

  let { list, ontake }: { list: TypeAhead; ontake: () => void } = $props();

  // The field keeps the focus.
  function onmousedown(event: MouseEvent) {
    event.preventDefault();
    event.stopPropagation();
  }
</script>

<div class="choices scrolls" role="listbox" aria-label="Choices" tabindex="-1" {onmousedown}>
  {#each list.options as { value, detail, make }, index (index)}
    <button
      type="button"
      class="item"
      role="option"
      tabindex="-1"
      aria-selected={index === list.active}
      onclick={() => (list.point(index), ontake())}
      {@attach (option) => void (index === list.active && option.scrollIntoView({ block: 'nearest' }))}
    >
      {#if make}<AddIcon />{/if}
      <span class="grow clip">{value}</span>
      <span class="hint clip">{detail}</span>
    </button>
  {/each}
</div>

<style>
  .choices {
    max-height: 204px;
    padding: var(--space-1);
  }
  .grow {
    flex-basis: auto;
  }
</style>
