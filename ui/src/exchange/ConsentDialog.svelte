<script lang="ts">
  import Dialog from '../design/Dialog.svelte';
  import Notice from '../design/Notice.svelte';

  let { message, agree, close }: { message: string; agree: () => unknown; close: () => void } = $props();

  function run() {
    void agree();
    close();
  }
</script>

<Dialog title="Let it write there?" action={{ label: 'Write there', run, danger: true }} {close}>
  <Notice tone="warn" boxed>
    {#each message.split('\n') as line, index (index)}<p>{line}</p>{/each}
  </Notice>
  <p class="soft">
    Files of the same name will be replaced. If this project came from someone else, make sure that you know
    this folder.
  </p>
</Dialog>
