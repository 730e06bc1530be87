<!-- Runs the live profiles after each change, and says what they cannot write. -->
<script lang="ts">
  import { asFailure } from '../../backend/failure';
  import { call } from '../../backend/shell';
  import Button from '../../design/Button.svelte';
  import Notice from '../../design/Notice.svelte';
  import { project } from '../../project/project.svelte';

  let trouble = $state<string | null>(null);
  let warnings = $state<string[]>([]);
  let dismissed = $state<string[]>([]);
  const unseen = $derived(warnings.filter((it) => !dismissed.includes(it)));
  let running = Promise.resolve();

  /** One at a time, so that an older state is never written last. */
  async function run(revision: number) {
    if (revision !== project.revision) return;
    const failure = await call('run_live_profiles', {}).then((exported) => {
      // That a file was removed is said only once, so a run that writes nothing keeps the last one's warnings.
      warnings = [...new Set([...(exported.files.length > 0 ? [] : warnings), ...exported.warnings])];
      return null;
    }, asFailure);
    if (failure?.code !== 'stale') trouble = failure?.message ?? null;
  }

  $effect(() => {
    const { revision, outline } = project;
    if (outline.profiles.length > 0) running = running.then(() => run(revision));
    else [trouble, warnings] = [null, []];
  });
</script>

{#if trouble}
  <section aria-label="Live export">
    <Notice tone="warn">The live export is paused. {trouble}</Notice>
  </section>
{:else if unseen.length > 0}
  <section aria-label="Live export">
    <div class="grow">
      {#each unseen as warning (warning)}<Notice tone="warn">Live export: {warning}</Notice>{/each}
    </div>
    <Button onclick={() => (dismissed = [...dismissed, ...unseen])}>Dismiss</Button>
  </section>
{/if}

<style>
  section {
    display: flex;
    align-items: start;
    gap: var(--space-2);
    max-height: 20vh;
    overflow: auto;
    padding: var(--space-2) var(--space-3);
    border-bottom: var(--line);
  }
</style>
