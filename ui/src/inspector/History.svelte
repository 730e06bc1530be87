<script lang="ts">
  import Button from '../design/Button.svelte';
  import { locale } from '../lib/numbers';
  import { query } from '../project/query.svelte';

  const history = query('history', () => ({}));
  let shownCount = $state(8);

  const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short' });
  const calendar = new Intl.DateTimeFormat(locale, { day: 'numeric', month: 'short' });

  function when(seconds: number): string {
    const time = new Date(seconds * 1000);
    return (time.toDateString() === new Date().toDateString() ? clock : calendar).format(time);
  }
</script>

{#if history.value}
  <ol class="stack">
    {#each history.value.slice(0, shownCount) as { label, time, undone }, index (index)}
      <li class={{ undone }}>
        <span class="grow">{label}</span>
        <span class="hint figure">{undone ? 'undone' : when(time)}</span>
      </li>
    {:else}
      <li class="hint">
        Each change is saved at once and listed here. You can undo it, even after quitting.
      </li>
    {/each}
  </ol>
  {#if history.value.length > shownCount}
    <Button small look="quiet" onclick={() => (shownCount += 50)}>Show earlier changes</Button>
  {/if}
{/if}

<style>
  ol {
    gap: 6px;
  }
  li {
    display: flex;
    gap: var(--space-2);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .undone .grow {
    color: var(--ink-faint);
    text-decoration: line-through;
  }
</style>
