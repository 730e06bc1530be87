<script lang="ts">
  import Button from './Button.svelte';
  import { CloseIcon } from './icons';
  import Notice from './Notice.svelte';
  import { toasts } from './toasts.svelte';
</script>

<ul class="stack" aria-label="Messages">
  {#each toasts.shown as toast (toast)}
    <li class="row floating">
      <Notice tone={toast.tone}>{toast.message}</Notice>
      <Button small icon={CloseIcon} title="Dismiss" onclick={() => toasts.dismiss(toast)} />
    </li>
  {/each}
</ul>

<style>
  ul {
    position: fixed;
    bottom: 76px;
    left: var(--space-3);
    z-index: 30;
    align-items: flex-start;
    gap: var(--space-2);
    pointer-events: none;
  }
  li {
    max-width: 460px;
    padding: 6px 6px 6px var(--space-3);
    pointer-events: auto;
  }
</style>
