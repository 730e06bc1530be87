<!-- A line of a list, which unfolds to its details. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import { DownIcon, RightIcon } from './icons';

  interface Props {
    name: string;
    isOpen: boolean;
    toggle: () => void;
    /** Under the name. */
    about?: Snippet;
    line: Snippet;
    children: Snippet;
  }

  let { name, isOpen, toggle, about, line, children }: Props = $props();
</script>

<li data-name={name}>
  <div class="row line" {@attach (element) => void (isOpen && element.scrollIntoView({ block: 'nearest' }))}>
    {#if about}
      <button class="grow about" onclick={toggle}>
        <strong class="clip medium">{name}</strong>{@render about()}
      </button>
    {/if}
    {@render line()}
    <Button
      small
      icon={isOpen ? DownIcon : RightIcon}
      title="Settings of {name}"
      aria-expanded={isOpen}
      onclick={toggle}
    />
  </div>
  {#if isOpen}<div class="stack details">{@render children()}</div>{/if}
</li>

<style>
  .line {
    min-height: 38px;
    padding: 0 var(--space-2) 0 var(--space-4);
    scroll-margin: var(--space-6) 0 360px;
  }
  .about {
    display: grid;
    align-content: center;
    min-height: 52px;
  }
  .details {
    padding: var(--space-4);
    border-top: var(--line);
    background: var(--sunken);
  }
  li:last-child .details {
    border-radius: 0 0 var(--radius-lg) var(--radius-lg);
  }
</style>
