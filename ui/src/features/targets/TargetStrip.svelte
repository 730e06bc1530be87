<!-- Always in sight: which targets hold, and what the last edit or the present drag moved. -->
<script lang="ts">
  import Button from '../../design/Button.svelte';
  import { FallIcon, RiseIcon, SolveIcon, TargetIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import { navigation } from '../../project/navigation.svelte';
  import { preview } from '../../project/preview.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Status from '../../verdicts/Status.svelte';
  import { valueText } from '../../verdicts/words';
  import { ProblemsButton } from '../problems';
  import SolvePanel from './SolvePanel.svelte';
  import { solve, solving } from './solving.svelte';

  // A curve's page gets the targets along with its chart.
  const isAsking = $derived(preview.isActive && navigation.page.kind !== 'curve');
  const tried = query('targets', () => (isAsking ? { what_if: preview.changes } : null));
  $effect(() => {
    if (tried.value) preview.tried = tried.value;
  });

  // Simulations start shortly after a gesture ends. Each answer is a new outline, which asks for the next.
  let simulated = -1;
  $effect(() => {
    const { revision, targets } = project.outline;
    if (preview.isActive || !targets.some(({ is_stale }) => is_stale)) return;
    const timer = setTimeout(
      () => {
        simulated = revision;
        project.simulateTarget().catch(() => {});
      },
      simulated === revision ? 0 : 200,
    );
    return () => clearTimeout(timer);
  });

  const stale = $derived(preview.targets.filter(({ is_stale }) => is_stale));
  const targets = $derived(preview.targets.filter(({ is_stale }) => !is_stale));
  const unsure = $derived(targets.filter(({ status }) => status === 'unsure'));
  const held = $derived(targets.filter(({ status }) => status === 'met').length);
  const missed = $derived(targets.filter(({ status }) => status === 'missed'));
  const failed = $derived(targets.filter(({ status }) => status === 'error'));
  // The newest target is the likeliest to be on the user's mind.
  const worst = $derived(missed.findLast(({ before }) => before !== null) ?? missed.at(-1));
  const moves = $derived(
    targets.flatMap((target) => (target.movement ? [{ ...target.movement, target }] : [])),
  );
  const solved = $derived(
    project.outline.targets.find(({ id, status }) => id === solving.id && status === 'missed'),
  );
  $effect(() => {
    if (!solved) solving.id = null;
  });

  let summary = $state<HTMLElement>();
  // A previewed fix takes the Solve button away, so the focus cannot go back to that.
  function closeFixes() {
    solving.id = null;
    summary?.focus();
  }

  const show = (id?: string) => navigation.go({ kind: 'target', id });
</script>

<footer class="row" aria-label="Targets">
  <button bind:this={summary} class="item summary medium" onclick={() => show()}>
    {#if preview.targets.length === 0}
      <TargetIcon /><span class="soft">No targets yet. Say what must stay true, and see it here.</span>
    {:else if targets.length === 0}
      <TargetIcon />{count(preview.targets.length, 'target')}
    {:else}
      {#if held > 0}<Status status="met" />{:else}<TargetIcon />{/if}{count(held, 'target')}
      {held === 1 ? 'holds' : 'hold'}
    {/if}
  </button>
  {#if worst}
    <button class="item missed" onclick={() => show(worst.id)}>
      <Status status="missed" />
      <span class="clip figure">
        <strong class="medium">{missed.length} missed:</strong>
        {worst.name} is {valueText(worst)}{worst.rows ? ` in ${worst.rows.worst_name}` : ''}, wanted {worst.band_text}
      </span>
    </button>
    <Button
      small
      look="primary"
      icon={SolveIcon}
      onclick={() => (solved ? (solving.id = null) : solve(worst))}
    >
      Solve
    </Button>
  {/if}
  {#if failed.length > 0}
    <button class="item" onclick={() => show(failed[0]?.id)}>
      <Status status="error" />{failed.length} in error
    </button>
  {/if}
  {#if unsure.length > 0}
    <button class="item" onclick={() => show(unsure[0]?.id)}>
      <Status status="unsure" />{unsure.length} unsure
    </button>
  {/if}
  {#if stale.length > 0}
    <button class="item soft" onclick={() => show(stale[0]?.id)}>
      <Status status="unsure" stale />Simulating {count(stale.length, 'target')}…
    </button>
  {/if}

  <ul class="grow" aria-label="What moved">
    {#if preview.isActive}<li class="tag pill medium">Preview</li>{/if}
    {#each moves as { target, is_rise, text } (target.id)}
      <li>
        <button class="item figure" title="Now {valueText(target)}" onclick={() => show(target.id)}>
          {#if is_rise}<RiseIcon />{:else}<FallIcon />{/if}
          <span class="soft clip">{target.name}</span><strong class="medium">{text}</strong>
        </button>
      </li>
    {/each}
  </ul>
  {#if moves.length > 1}
    <button class="item soft" onclick={() => show()}>{moves.length} moved</button>
  {/if}
  <ProblemsButton />
</footer>

{#if solved}<SolvePanel target={solved} close={closeFixes} />{/if}

<style>
  footer {
    grid-column: 1 / -1;
    gap: 2px;
    height: 36px;
    padding: 0 var(--space-2);
    border-top: var(--line);
    background: var(--canvas);
    font-size: var(--text-sm);
    contain: strict;
  }
  footer > :global(.item),
  .item {
    flex: none;
    gap: 6px;
    width: auto;
    white-space: nowrap;
  }
  footer > .missed {
    flex: 0 1 auto;
  }
  /* What does not fit wraps out of sight, whole. */
  ul {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: flex-end;
    height: var(--control);
    overflow: hidden;
  }
  ul .item {
    gap: var(--space-1);
    max-width: 320px;
  }
  .tag {
    margin: 4px;
    line-height: 20px;
  }
</style>
