<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';
  import { ErrorIcon, type Icon } from '../../design/icons';

  interface Props extends HTMLButtonAttributes {
    icon: Icon;
    label: string;
    current: boolean;
    count?: number;
    hasProblem?: boolean;
  }

  let { icon: Glyph, label, current, count, hasProblem = false, ...rest }: Props = $props();

  // A page opened from elsewhere, such as a new chart, may be listed out of sight.
  const isCurrent = $derived(current);
  function reveal(button: HTMLElement) {
    if (isCurrent) button.scrollIntoView({ block: 'nearest' });
  }
</script>

<button
  class="item entry"
  aria-label={label}
  aria-current={current ? 'page' : undefined}
  tabindex={current ? 0 : -1}
  {@attach reveal}
  {...rest}
>
  <Glyph />
  <span class="grow clip">{label}</span>
  {#if hasProblem}<ErrorIcon color="var(--bad)" role="img" aria-label="Has a problem" />{/if}
  {#if count}<span class="hint figure">{count}</span>{/if}
</button>

<style>
  button {
    color: var(--ink-soft);
  }
  button[aria-current] {
    background: var(--pressed);
    color: var(--ink);
    font-weight: var(--medium);
  }
  button[aria-current] > :global(.lucide) {
    color: var(--accent-ink);
  }
</style>
