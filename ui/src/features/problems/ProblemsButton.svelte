<script lang="ts">
  import { tooltip } from '../../design/actions';
  import { ErrorIcon, MissedIcon } from '../../design/icons';
  import { count } from '../../lib/numbers';
  import { project } from '../../project/project.svelte';
  import { findings } from '../../simulation/findings.svelte';
  import { problemsPanel, TOGGLE_PROBLEMS } from './panel.svelte';

  const found = findings();
  const countOf = (wanted: string) => found.value?.filter(({ severity }) => severity === wanted).length ?? 0;
  const errors = $derived(project.outline.problems.reduce((sum, it) => sum + it.count, countOf('error')));
  const warnings = $derived(countOf('warning'));
</script>

<button
  class="item"
  title={tooltip(TOGGLE_PROBLEMS)}
  aria-expanded={problemsPanel.isOpen}
  onclick={TOGGLE_PROBLEMS.run}
>
  {#if errors > 0}<ErrorIcon color="var(--bad)" />{count(errors, 'problem')}{/if}
  {#if warnings > 0}<MissedIcon color="var(--warn)" />{count(warnings, 'warning')}{/if}
  {#if errors + warnings === 0}
    <span class="hint">{found.stale && !found.value ? 'Checking…' : 'No problems'}</span>
  {/if}
</button>
