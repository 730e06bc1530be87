<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from './Button.svelte';
  import { CloseIcon } from './icons';
  import Modal from './Modal.svelte';

  interface Props {
    title: string;
    close: () => void;
    /** What the dialog is for. Without it, the dialog only closes. */
    action?: { label: string; run: () => unknown; disabled?: boolean; danger?: boolean; focus?: boolean };
    width?: number;
    children: Snippet;
  }

  let { title, close, action, width = 460, children }: Props = $props();
  let isRunning = false;

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    if (!action || action.disabled || isRunning) return;
    isRunning = true;
    try {
      await action.run();
    } finally {
      isRunning = false;
    }
  }
</script>

<Modal label={title} {close}>
  <form style:width="{width}px" onsubmit={submit}>
    <header class="row">
      <h2 class="grow clip">{title}</h2>
      <Button icon={CloseIcon} title="Close" onclick={close} />
    </header>
    <div class="stack">{@render children()}</div>
    {#if action}
      <footer class="row">
        <Button onclick={close} data-autofocus={action.danger || undefined}>Cancel</Button>
        <Button
          type="submit"
          look={action.danger ? 'danger' : 'primary'}
          disabled={action.disabled}
          data-autofocus={action.focus || undefined}
        >
          {action.label}
        </Button>
      </footer>
    {/if}
  </form>
</Modal>

<style>
  form {
    display: flex;
    flex-direction: column;
  }
  header {
    padding: var(--space-3) var(--space-3) var(--space-1) 20px;
  }
  h2 {
    font-size: var(--text-lg);
  }
  .stack {
    padding: var(--space-2) 20px 20px;
    overflow: hidden auto;
  }
  footer {
    justify-content: flex-end;
    padding: var(--space-3) 20px;
    border-top: var(--line);
  }
</style>
