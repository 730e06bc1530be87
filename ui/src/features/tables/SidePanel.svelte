<!-- A form beside the grid, so that its effect is in sight. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../design/Button.svelte';
  import { CloseIcon } from '../../design/icons';

  interface Props {
    label: string;
    kind: string;
    name: string;
    close: () => void;
    buttons?: Snippet;
    children: Snippet;
  }

  let { label, kind, name, close, buttons, children }: Props = $props();

  // An Escape that took typing back has done its work.
  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Escape' && !event.defaultPrevented) close();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_element_interactions (the keys come from the fields within) -->
<section class="stack gap-0 flex-none" aria-label={label} {onkeydown}>
  <header class="row">
    <h2 class="grow clip">{kind} <span class="soft">{name}</span></h2>
    {@render buttons?.()}
    <Button small icon={CloseIcon} title="Close" onclick={close} />
  </header>
  <div class="stack scrolls">{@render children()}</div>
</section>

<style>
  section {
    width: clamp(320px, 26vw, 460px);
    border-left: var(--line);
  }
  header {
    flex: none;
    gap: 2px;
    height: 32px;
    padding: 0 var(--space-2) 0 var(--space-4);
    border-bottom: var(--line);
    background: var(--sunken);
    font-size: var(--text-sm);
  }
  .soft {
    font-weight: normal;
  }
  .stack {
    padding: var(--space-3) var(--space-4) var(--space-4);
  }
</style>
