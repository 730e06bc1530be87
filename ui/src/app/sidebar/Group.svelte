<!-- A heading of the sidebar, which folds its entries away, beside the button that adds one. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../design/Button.svelte';
  import { AddIcon, DownIcon, RightIcon } from '../../design/icons';

  interface Props {
    title: string;
    /** The name of the button. */
    adding: string;
    onadd: (event: MouseEvent) => unknown;
    count: number;
    /** The open page is one of its entries. */
    isCurrent: boolean;
    children: Snippet;
  }

  let { title, adding, onadd, count, isCurrent, children }: Props = $props();

  let isFolded = $state(false);
  // Going to one of its pages shows that page's entry again.
  const holdsPage = $derived(isCurrent);
  $effect(() => {
    if (holdsPage) isFolded = false;
  });
</script>

<div class="row">
  <h2 class="grow">
    <button
      class="item hint"
      tabindex={isFolded && isCurrent ? 0 : -1}
      aria-expanded={!isFolded}
      disabled={count === 0}
      onclick={() => (isFolded = !isFolded)}
    >
      {title}
      {#if isFolded}<RightIcon /><span class="figure">{count}</span>{:else}<DownIcon />{/if}
    </button>
  </h2>
  <Button small tabindex={-1} icon={AddIcon} title={adding} onclick={onadd} />
</div>
{#if !isFolded}{@render children()}{/if}

<style>
  div {
    gap: 0;
    margin-top: var(--space-3);
  }
  .item {
    gap: 2px;
    min-height: 24px;
    font-weight: var(--medium);
  }
  .item:disabled {
    background: none;
  }
  [aria-expanded='true']:not(:hover:enabled, :focus-visible) :global(.lucide) {
    visibility: hidden;
  }
</style>
