<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import type { Icon } from './icons';

  interface Props extends HTMLButtonAttributes {
    icon?: Icon;
    look?: 'plain' | 'quiet' | 'primary' | 'danger';
    small?: boolean;
  }

  // A button that is only an icon is named by its `title`.
  let { icon: Glyph, look, small = false, children, title, ...rest }: Props = $props();
</script>

<button
  type="button"
  class={[look ?? (children ? 'plain' : 'quiet'), { small, square: !children }]}
  aria-label={children ? undefined : title}
  {title}
  {...rest}
>
  {#if Glyph}<Glyph />{/if}
  {@render children?.()}
</button>

<style>
  button {
    --size: var(--control);
    display: inline-flex;
    flex: none;
    align-items: center;
    justify-content: center;
    gap: 6px;
    height: var(--size);
    padding: 0 10px;
    border: 1px solid transparent;
    border-radius: var(--radius);
    font-weight: var(--medium);
    white-space: nowrap;
  }
  .small {
    --size: 24px;
    padding: 0 var(--space-2);
    font-size: var(--text-sm);
  }
  .square {
    width: var(--size);
    padding: 0;
  }
  .plain {
    border-color: var(--border-strong);
    background: var(--raised);
  }
  .quiet {
    color: var(--ink-soft);
  }
  .plain:hover:enabled,
  .quiet:hover:enabled {
    background: var(--pressed);
    color: var(--ink);
  }
  .primary {
    background: var(--accent);
    color: var(--on-accent);
    outline-offset: 1px;
  }
  .danger {
    background: var(--bad);
    color: var(--surface);
    outline-offset: 1px;
  }
  .primary:hover:enabled,
  .danger:hover:enabled {
    opacity: 0.9;
  }
  button[aria-pressed='true'] {
    background: var(--accent-wash);
    color: var(--accent-ink);
  }
  button:disabled {
    opacity: 0.4;
  }
</style>
