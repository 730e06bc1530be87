<!-- Asks before an export leaves the project's folder, or replaces a file that Prumo did not write. -->
<script lang="ts">
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';
  import { QUESTIONS, type Question } from './consent';

  let { code, message, agree, close }: Question & { close: () => void } = $props();
  const { title, label, advice } = $derived(QUESTIONS[code]);

  function run() {
    void agree();
    close();
  }
</script>

<Dialog {title} action={{ label, run, danger: true }} {close}>
  <Notice tone="warn" boxed>
    <div class="lines">
      {#each message.split('\n') as line, index (index)}<p>{line}</p>{/each}
    </div>
  </Notice>
  <p class="soft">{advice}</p>
</Dialog>

<style>
  .lines {
    max-height: 240px;
    overflow: hidden auto;
  }
</style>
