<script lang="ts">
  import Dialog from './Dialog.svelte';
  import type { Prompt } from './prompt';

  let {
    title,
    action,
    label,
    placeholder,
    initial = '',
    help,
    hasNote,
    accepts,
    submit,
    close,
  }: Prompt & { close: () => void } = $props();

  let text = $derived(initial);
  let note = $state('');

  async function run() {
    await submit(text.trim(), note.trim());
    close();
  }
</script>

<Dialog
  {title}
  action={{ label: action, run, disabled: accepts?.(text.trim()) === false }}
  width={400}
  {close}
>
  <input
    class="box"
    aria-label={label}
    {placeholder}
    spellcheck="false"
    data-autofocus
    bind:value={text}
    onfocus={(event) => event.currentTarget.select()}
  />
  {#if hasNote}<input class="box" aria-label="Note" placeholder="Note (optional)" bind:value={note} />{/if}
  {#if help}<p class="hint">{help}</p>{/if}
</Dialog>
