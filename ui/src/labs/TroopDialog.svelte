<script lang="ts">
  import Dialog from '../design/Dialog.svelte';
  import { query } from '../project/query.svelte';

  let { id, close }: { id: string; close: () => void } = $props();
  const form = query('scenario_form', () => ({ id }));
</script>

<Dialog title="What this fight leaves out" {close} width={600}>
  <p class="note">{form.value?.note.value}</p>
  <p class="hint">This list stays in the fight's note. Its rules are formulas, on the Rules tab.</p>
</Dialog>

<style>
  .note {
    line-height: 1.7;
    white-space: pre-line;
  }
</style>
