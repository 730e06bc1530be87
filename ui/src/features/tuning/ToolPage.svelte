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

<div class="bench">
  <form aria-label="Set-up" {onsubmit}>
    <div class="setup">{@render setup()}</div>
    <footer>
      <Button type="submit" look="primary" icon={action.icon} disabled={!action.isReady}>
        {action.label}
      </Button>
    </footer>
  </form>
  <section class="stack answer" aria-label="Answer">{@render children()}</section>
</div>

<style>
  .bench {
    display: grid;
    flex: 1;
    grid-template: minmax(0, 1fr) / clamp(256px, 20vw, 320px) minmax(0, 1fr);
    min-height: 0;
  }
  form {
    display: grid;
    grid-template: minmax(0, 1fr) auto / minmax(0, 1fr);
    border-right: var(--line);
  }
  .setup,
  .answer {
    overflow: hidden auto;
  }
  footer {
    display: grid;
    padding: var(--space-3);
    border-top: var(--line);
  }
  .answer {
    gap: var(--space-4);
    padding: var(--space-4);
  }
</style>
