<script lang="ts">
  import Dialog from '../../design/Dialog.svelte';
  import { query } from '../../project/query.svelte';

  let { id, close }: { id: string; close: () => void } = $props();
  const form = query('scenario_form', () => ({ id }));
  const lines = $derived(String(form.value?.note.value ?? '').split('\n'));
</script>

<Dialog title="What this fight leaves out" {close} width={600}>
  <div class="note">
    {#each lines as line, index (index)}<p>{line}</p>{/each}
  </div>
  <p class="hint">This list stays in the fight's note. Its rules are formulas, on the Rules tab.</p>
</Dialog>

<style>
  .note p {
    padding: 2px 0 2px 0.8em;
    text-indent: -0.8em;
  }
</style>
