<script lang="ts">
  import type { Followed } from '../../backend/bindings';
  import { DownIcon, RightIcon } from '../../design/icons';
  import Line from './Line.svelte';

  let { followed }: { followed: Followed[] } = $props();

  let open = $state<string>();
</script>

<ul class="card item-list">
  {#each followed as { title, finding, examples }, index (index)}
    <li>
      <button
        class="item"
        aria-expanded={open === title}
        onclick={() => (open = open === title ? undefined : title)}
      >
        <span class="clip medium">{title}</span>
        <span class="grow soft right">{finding}</span>
        {#if open === title}<DownIcon />{:else if examples.length > 0}<RightIcon />{/if}
      </button>
      {#if open === title}
        <ul aria-label="The largest moves">
          {#each examples as line, index (index)}<Line {line} />{/each}
        </ul>
      {/if}
    </li>
  {/each}
</ul>

<style>
  ul ul {
    background: var(--sunken);
  }
</style>
