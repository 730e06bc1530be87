<!-- Runs the live profiles after each change, and says so while they cannot run. -->
<script lang="ts">
  import { asFailure } from '../../backend/failure';
  import { call } from '../../backend/shell';
  import Notice from '../../design/Notice.svelte';
  import { project } from '../../project/project.svelte';

  let trouble = $state<string | null>(null);
  let running = Promise.resolve();

  /** One at a time, so that an older state is never written last. */
  async function run(revision: number) {
    if (revision !== project.revision) return;
    const failure = await call('run_live_profiles', {}).then(() => null, asFailure);
    if (failure?.code !== 'stale') trouble = failure?.message ?? null;
  }

  $effect(() => {
    const { revision, outline } = project;
    if (outline.profiles.length > 0) running = running.then(() => run(revision));
    else trouble = null;
  });
</script>

{#if trouble}
  <section aria-label="Live export">
    <Notice tone="warn">The live export is paused. {trouble}</Notice>
  </section>
{/if}

<style>
  section {
    padding: var(--space-2) var(--space-3);
    border-bottom: var(--line);
  }
</style>
