<!-- A running job. It stays out of sight for one that ends at once. -->
<script lang="ts">
  import type { Job } from '../backend/job.svelte';
  import Button from '../design/Button.svelte';

  interface Props {
    job: Job;
    /** For a job that does not name its stages. */
    stage?: string;
    onstop?: () => void;
  }

  let { job, stage: given, onstop = () => job.stop() }: Props = $props();
  const stage = $derived(job.progress?.stage || given);
</script>

{#if job.progress}
  <div class="row" role="status">
    <span>{stage}…</span>
    <progress value={job.progress.fraction} aria-label={stage}></progress>
    <Button small onclick={onstop}>Stop</Button>
  </div>
{/if}

<style>
  div {
    gap: var(--space-3);
    color: var(--ink-soft);
  }
  progress {
    flex: 1;
  }
</style>
