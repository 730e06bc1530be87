<script lang="ts">
  import Button from '../../design/Button.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { locale } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';

  const history = query('history', () => ({}));
  let wantedCount = $state(8);
  const steps = $derived(history.value ?? []);
  const current = $derived(steps.filter(({ undone }) => undone).length);
  const shownCount = $derived(Math.max(wantedCount, current + 1));

  // While the list is out of date, a place in it may mean another step.
  const go = (index: number) => !history.stale && reported(project.edit('go_to_step', { index }));

  const clock = new Intl.DateTimeFormat(locale, { timeStyle: 'short' });
  const calendar = new Intl.DateTimeFormat(locale, { day: 'numeric', month: 'short' });

  function when(seconds: number): string {
    const time = new Date(seconds * 1000);
    return (time.toDateString() === new Date().toDateString() ? clock : calendar).format(time);
  }
</script>

{#if steps.length > 0}
  <div class="bleed">
    <ol>
      {#each steps.slice(0, shownCount) as { label, time, undone }, index (index)}
        <li class={{ undone }}>
          <button
            class="item"
            title={index === current ? undefined : `${undone ? 'Redo' : 'Go back'} to this step`}
            aria-current={index === current ? 'step' : undefined}
            onclick={() => go(index)}
          >
            <span class="grow">{label}</span>
            <span class="hint figure">{undone ? 'undone' : when(time)}</span>
          </button>
        </li>
      {/each}
    </ol>
    {#if steps.length <= shownCount}
      <button
        class="item soft"
        aria-current={current === steps.length ? 'step' : undefined}
        onclick={() => go(steps.length)}
      >
        Before these changes
      </button>
    {/if}
  </div>
  {#if steps.length > shownCount}
    <Button small look="quiet" onclick={() => (wantedCount = shownCount + 50)}>Show earlier changes</Button>
  {/if}
{:else if history.value}
  <p class="hint">Each change is saved at once and listed here. You can undo it, even after quitting.</p>
{/if}

<style>
  .item {
    align-items: baseline;
    min-height: 0;
    padding-block: var(--space-1);
    font-size: var(--text-sm);
    overflow-wrap: anywhere;
  }
  .item[aria-current] {
    background: var(--pressed);
    font-weight: var(--medium);
  }
  .undone .grow {
    color: var(--ink-faint);
    text-decoration: line-through;
  }
</style>
