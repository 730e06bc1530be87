<script lang="ts">
  import type { TextStyle } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';

  let { text, style }: { text: string; style: TextStyle } = $props();
</script>

{#if style === 'info' || style === 'good'}
  <Notice tone={style}>{text}</Notice>
{:else if style === 'warning' || style === 'banner'}
  <Notice tone="warn" boxed={style === 'banner'}>{text}</Notice>
{:else if style === 'error'}
  <Notice boxed>{text}</Notice>
{:else if style === 'title' || style === 'label'}
  <h3 class={['figure', { heading: style === 'label' }]}>{text}</h3>
{:else if style === 'code'}
  <code>{text}</code>
{:else if style === 'strong'}
  <strong>{text}</strong>
{:else}
  <p class={style === 'tip' ? 'hint' : style}>{text}</p>
{/if}

<style>
  code {
    white-space: pre-wrap;
  }
  /* On a line that others share, long text is cut short. */
  :global(.row) > :is(p, strong) {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .chip {
    padding: 2px var(--space-2);
    border: var(--line);
    border-radius: var(--radius);
    font-variant-numeric: tabular-nums;
  }
</style>
