<script lang="ts">
  let { label, on, ontoggle }: { label: string; on: boolean; ontoggle: (on: boolean) => unknown } = $props();
</script>

<button type="button" role="switch" aria-label={label} aria-checked={on} onclick={() => ontoggle(!on)}
></button>

<style>
  button {
    flex: none;
    width: 28px;
    height: 16px;
    padding: 2px;
    border-radius: 8px;
    background: var(--border-strong);
    outline-offset: 1px;
  }
  button::before {
    content: '';
    display: block;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--on-accent);
    transition: translate 100ms;
  }
  [aria-checked='true'] {
    background: var(--accent);
  }
  [aria-checked='true']::before {
    translate: 12px;
  }
</style>
