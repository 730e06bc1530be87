<script lang="ts">
  import type { Followed } from '../../backend/bindings';
  import { DownIcon, RightIcon } from '../../design/icons';
  import Line from './Line.svelte';

  let { followed }: { followed: Followed[] } = $props();

  let open = $state<string>();
</script>

<ul class="card">
  {#each followed as { title, finding, examples }, index (index)}
    <li>
      <button
        class="item"
        aria-expanded={open === title}
        onclick={() => (open = open === title ? undefined : title)}
      >
        <span class="clip name">{title}</span>
        <span class="grow soft finding">{finding}</span>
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
  .card {
    overflow: hidden;
  }
  .item {
    min-height: 34px;
    padding: 0 var(--space-3) 0 var(--space-4);
    border-radius: 0;
  }
  .name {
    font-weight: var(--medium);
  }
  .finding {
    text-align: right;
  }
  ul ul {
    background: var(--sunken);
  }
</style>
