<!-- A page with a set-up on the left, its one button under it, and the answer on the right. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import Button from '../../design/Button.svelte';
  import type { Icon } from '../../design/icons';

  interface Props {
    action: { label: string; icon: Icon; isReady: boolean; run: () => unknown };
    setup: Snippet;
    children: Snippet;
  }

  let { action, setup, children }: Props = $props();

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (action.isReady) action.run();
  }
</script>

<div class="split">
  <form aria-label="Set-up" {onsubmit}>
    <div class="setup scrolls">{@render setup()}</div>
    <footer class="stack">
      <Button type="submit" look="primary" icon={action.icon} disabled={!action.isReady}>
        {action.label}
      </Button>
    </footer>
  </form>
  <section class="stack answer scrolls" aria-label="Answer">{@render children()}</section>
</div>

<style>
  form {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    border-right: var(--line);
  }
  footer {
    padding: var(--space-3);
    border-top: var(--line);
  }
  .answer {
    gap: var(--space-4);
    padding: var(--space-4);
  }
</style>
