<!-- A heading of the sidebar, which folds its entries away, beside its one button. -->
<script lang="ts">
  import { untrack, type Snippet } from 'svelte';
  import Button from '../../design/Button.svelte';
  import { AddIcon, DownIcon, FolderIcon, MoreIcon, RightIcon } from '../../design/icons';
  import { Stored } from '../../lib/stored.svelte';
  import { project } from '../../project/project.svelte';

  interface Props {
    title: string;
    isFolder?: boolean;
    /** The name of the button. */
    action: string;
    onaction: (event: MouseEvent) => unknown;
    count: number;
    /** The open page, if it is one of its entries. */
    current?: string;
    children: Snippet;
  }

  let { title, isFolder = false, action, onaction, count, current, children }: Props = $props();

  const folded = untrack(() => new Stored(`folded ${project.outline.path} ${isFolder} ${title}`, isFolder));
  const isFolded = $derived(folded.value);
  // Going to one of its pages shows that page's entry again.
  const page = $derived(current);
  $effect(() => {
    if (page) folded.value = false;
  });

  function onkeydown({ key }: KeyboardEvent) {
    if (key === 'ArrowLeft' || key === 'ArrowRight') folded.value = key === 'ArrowLeft';
  }
</script>

<div class={['row', { folder: isFolder }]}>
  <h2 class="grow">
    <button
      class={['item', { hint: !isFolder }]}
      tabindex={isFolded && current ? 0 : -1}
      aria-expanded={!isFolded}
      disabled={count === 0}
      onclick={() => (folded.value = !isFolded)}
      {onkeydown}
      oncontextmenu={isFolder ? onaction : undefined}
    >
      {#if isFolder}
        <FolderIcon /><span class="grow clip" {title}>{title}</span>
      {:else}
        {title}
        {#if isFolded}<RightIcon /><span class="figure">{count}</span>{:else}<DownIcon />{/if}
      {/if}
    </button>
  </h2>
  <Button small tabindex={-1} icon={isFolder ? MoreIcon : AddIcon} title={action} onclick={onaction} />
</div>
{#if !isFolded}{@render children()}{/if}

<style>
  div {
    gap: 0;
    margin-top: var(--space-2);
  }
  .item {
    gap: 2px;
    min-height: 24px;
    font-weight: var(--medium);
  }
  .item:disabled {
    background: none;
  }
  .folder {
    margin-top: 0;
  }
  .folder .item {
    gap: var(--space-2);
    min-height: var(--control);
    color: var(--ink-soft);
  }
  .folder:not(:hover, :focus-within) > :global(button) {
    display: none;
  }
  .hint[aria-expanded='true']:not(:hover:enabled, :focus-visible) :global(.lucide) {
    visibility: hidden;
  }
</style>
