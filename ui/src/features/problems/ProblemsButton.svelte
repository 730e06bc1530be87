<script lang="ts">
  import { tooltip } from '../../design/actions';
  import { ErrorIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';
  import { problemsPanel, TOGGLE_PROBLEMS } from './panel.svelte';

  const total = $derived(project.outline.problems.reduce((sum, problem) => sum + problem.count, 0));
</script>

<button
  class="item"
  title={tooltip(TOGGLE_PROBLEMS)}
  aria-expanded={problemsPanel.isOpen}
  onclick={TOGGLE_PROBLEMS.run}
>
  {#if total > 0}
    <ErrorIcon color="var(--bad)" />{count(total, 'problem')}
  {:else}
    <span class="hint">No problems</span>
  {/if}
</button>
