<script lang="ts">
  import { refusal } from '../../backend/failure';
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';

  interface Props {
    title: string;
    action: string;
    help: string;
    save: (name: string, note: string) => Promise<unknown>;
    close: () => void;
  }

  let { title, action, help, save, close }: Props = $props();

  let name = $state('');
  let note = $state('');
  let error = $state<string | null>(null);

  async function run() {
    error = await refusal(save(name.trim(), note.trim()));
    if (!error) close();
  }
</script>

<Dialog {title} action={{ label: action, run, disabled: !name.trim() }} {close}>
  <p class="soft">{help}</p>
  <input
    class={['box', { invalid: error }]}
    aria-label="Name"
    placeholder="Name"
    data-autofocus
    bind:value={name}
  />
  {#if error}<Notice>{error}</Notice>{/if}
  <input class="box" aria-label="Note" placeholder="Note (optional)" bind:value={note} />
</Dialog>
