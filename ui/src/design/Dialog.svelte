<script lang="ts">
  import type { Snippet } from 'svelte';
  import { refusal } from '../backend/failure';
  import Button from './Button.svelte';
  import { CloseIcon } from './icons';
  import Modal from './Modal.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    close: () => void;
    /** What the dialog is for. Without it, the dialog only closes. If it fails, the dialog says why. */
    action?: { label: string; run: () => unknown; disabled?: boolean; danger?: boolean; focus?: boolean };
    /** What the action needs does not answer the last letter yet. Enter then waits for it. */
    isStale?: boolean;
    width?: number;
    /** The page that Help opens meanwhile. */
    manual?: string;
    children: Snippet;
  }

  let { title, close, action, isStale = false, width = 460, manual, children }: Props = $props();
  let isRunning = false;
  let error = $state<string | null>(null);

  let isWaiting = $state(false);
  $effect(() => {
    if (!isWaiting || isStale) return;
    isWaiting = false;
    queueMicrotask(() => void run());
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (isStale) isWaiting = true;
    else void run();
  }

  async function run() {
    if (!action || action.disabled || isRunning) return;
    isRunning = true;
    error = await refusal((async () => action.run())());
    isRunning = false;
  }
</script>

<Modal label={title} {close}>
  <form class="stack gap-0" style:width="{width}px" data-manual={manual} onsubmit={submit}>
    <header class="row">
      <h2 class="grow clip text-lg">{title}</h2>
      <Button icon={CloseIcon} title="Close" onclick={close} />
    </header>
    <div class="stack body scrolls">
      {@render children()}
      {#if error}<Notice>{error}</Notice>{/if}
    </div>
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
  header {
    padding: var(--space-3) var(--space-3) var(--space-1) 20px;
  }
  .body {
    padding: var(--space-2) 20px 20px;
  }
  footer {
    justify-content: flex-end;
    padding: var(--space-3) 20px;
    border-top: var(--line);
  }
</style>
