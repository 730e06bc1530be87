<script lang="ts">
  import type { Snippet } from 'svelte';
  import { ErrorIcon, InfoIcon, MetIcon, MissedIcon } from './icons';

  interface Props {
    tone?: 'bad' | 'warn' | 'good' | 'info';
    /** Stands on its own, not under a field. */
    boxed?: boolean;
    children: Snippet;
  }

  let { tone = 'bad', boxed = false, children }: Props = $props();
  const Glyph = $derived({ bad: ErrorIcon, warn: MissedIcon, good: MetIcon, info: InfoIcon }[tone]);
</script>

<div class={['notice selectable', tone, { boxed }]} role={tone === 'bad' ? 'alert' : 'status'}>
  <Glyph />
  <div class="grow">{@render children()}</div>
</div>

<style>
  .notice {
    display: flex;
    gap: 6px;
    color: var(--tone);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .notice > :global(.lucide) {
    width: 14px;
    height: 17px;
  }
  .boxed {
    padding: var(--space-2) 10px;
    border-radius: var(--radius);
    background: var(--wash);
  }
  .bad {
    --tone: var(--bad);
    --wash: var(--bad-wash);
  }
  .warn {
    --tone: var(--warn);
    --wash: var(--warn-wash);
  }
  .good {
    --tone: var(--good);
    --wash: var(--good-wash);
  }
  .info {
    --tone: var(--ink-soft);
    --wash: var(--hover);
  }
</style>
