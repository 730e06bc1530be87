<script lang="ts">
  import Button from '../design/Button.svelte';
  import { OverviewIcon } from '../design/icons';
  import { reported } from '../design/toasts.svelte';
  import { project } from '../project/project.svelte';

  let { id }: { id: string } = $props();

  const isPinned = $derived(project.outline.review.pinned.includes(id));
</script>

<Button
  icon={OverviewIcon}
  title="Pin to the overview and the report"
  aria-pressed={isPinned}
  onclick={() => reported(project.set(id, 'pinned', !isPinned))}
/>
