<script lang="ts">
  import type { Versions } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { reported, toasts } from '../../design/toasts.svelte';
  import { query } from '../../project/query.svelte';

  let { versions, close }: { versions: Versions; close: () => void } = $props();

  const notes = query('patch_notes', () => versions);
  let text = $derived(notes.value ?? '');

  async function copy() {
    await navigator.clipboard.writeText(text);
    toasts.show('good', 'Copied the patch notes.');
    close();
  }
</script>

<Dialog
  title="Patch notes"
  action={{ label: 'Copy', run: () => reported(copy()), disabled: !text, focus: true }}
  width={640}
  {close}
>
  <p class="soft">In Markdown. Targets, notes and playtest data are left out.</p>
  {#if notes.failure}
    <Notice boxed>{notes.failure.message}</Notice>
  {:else}
    <textarea class="box" aria-label="Markdown" rows="16" spellcheck="false" bind:value={text}></textarea>
  {/if}
</Dialog>

<style>
  textarea {
    padding: var(--space-2);
    font: var(--text-sm) / 1.5 var(--font-mono);
    font-variant-ligatures: none;
    resize: none;
  }
</style>
