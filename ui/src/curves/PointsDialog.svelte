<script lang="ts">
  import { refusal } from '../backend/failure';
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';

  let { title, take, close }: { title: string; take: (text: string) => Promise<unknown>; close: () => void } =
    $props();

  const EXAMPLE = '1\t300\n2\t900\n3\t2700';
  let text = $state('');
  let error = $state<string | null>(null);

  async function run() {
    error = await refusal(take(text));
    if (!error) close();
  }
</script>

<Dialog {title} action={{ label: 'Use these points', run, disabled: !text.trim() }} {close}>
  <p class="soft">Copy two columns from a spreadsheet, level and value, or one column of values.</p>
  <textarea
    class={['box', { invalid: error }]}
    aria-label="Points"
    rows="10"
    placeholder={EXAMPLE}
    data-autofocus
    bind:value={text}></textarea>
  {#if error}<Notice>{error}</Notice>{/if}
</Dialog>

<style>
  textarea {
    padding: var(--space-2);
    font: var(--text-sm) / 1.5 var(--font-mono);
    resize: none;
  }
</style>
