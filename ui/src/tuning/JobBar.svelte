<!-- A running job. It stays out of sight for one that ends at once. -->
<script lang="ts">
  import type { JobState } from '../backend/bindings';
  import ProgressBar from '../design/ProgressBar.svelte';

  let { job, stage }: { job: { progress: JobState | null; stop(): void }; stage: string } = $props();
</script>

{#if job.progress}
  <div><ProgressBar {stage} fraction={job.progress.fraction} onstop={() => job.stop()} /></div>
{/if}

<style>
  div {
    animation: wait 200ms step-end;
  }
  @keyframes wait {
    from {
      opacity: 0;
    }
  }
</style>
