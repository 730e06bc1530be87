<!-- What dialogs, menus and the palette share: the top layer, a focus trap, and Escape or a click outside. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    close: () => void;
    /** Dims what lies behind. */
    scrim?: boolean;
    children: Snippet;
  }

  let { label, close, scrim = true, children }: Props = $props();

  function show(dialog: HTMLDialogElement) {
    dialog.showModal();
    dialog.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }

  // Leaving a field stores it, so the focus goes first.
  function dismiss() {
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    close();
  }
</script>

<dialog
  class={{ scrim }}
  aria-label={label}
  {@attach show}
  onclose={dismiss}
  onmousedown={(event) => event.target === event.currentTarget && dismiss()}
>
  {@render children()}
</dialog>

<style>
  dialog[open] {
    display: flex;
    align-items: flex-start;
    justify-content: center;
    width: 100vw;
    max-width: none;
    height: 100vh;
    max-height: none;
    padding: 11vh var(--space-5) var(--space-5);
    border: 0;
    outline: none;
    background: none;
    color: inherit;
  }
  dialog.scrim {
    background: var(--scrim);
  }
  dialog::backdrop {
    background: none;
  }
  dialog > :global(*) {
    max-height: 100%;
    border-radius: var(--radius-lg);
    background: var(--raised);
    box-shadow: var(--shadow);
  }
</style>
