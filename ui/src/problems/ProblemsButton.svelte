<script lang="ts">
  import { ACTIONS, tooltip } from '../app/actions';
  import { ErrorIcon } from '../design/icons';
  import { count } from '../lib/numbers';
  import { project } from '../project/project.svelte';
  import { problemsPanel } from './panel.svelte';

  const total = $derived(project.outline.problems.reduce((sum, problem) => sum + problem.count, 0));
</script>

<button
  class="item"
  title={tooltip(ACTIONS.problems)}
  aria-expanded={problemsPanel.isOpen}
  onclick={ACTIONS.problems.run}
>
  {#if total > 0}
    <ErrorIcon color="var(--bad)" />{count(total, 'problem')}
  {:else}
    <span class="hint">No problems</span>
  {/if}
</button>

<style>
  button {
    flex: none;
    gap: 6px;
    width: auto;
    white-space: nowrap;
  }
</style>
