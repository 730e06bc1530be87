<script lang="ts">
  import Dialog from '../design/Dialog.svelte';
  import { project } from '../project/project.svelte';
  import ThingForm from './ThingForm.svelte';

  let { close }: { close: () => void } = $props();
</script>

<Dialog title="Project settings" {close}>
  <ThingForm id={project.outline.id} />
  <p class="hint">Every change is saved at once, in {project.outline.path}</p>
</Dialog>

<style>
  p {
    overflow-wrap: anywhere;
  }
</style>
