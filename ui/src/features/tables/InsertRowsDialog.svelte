<script lang="ts">
  import Dialog from '../../design/Dialog.svelte';
  import Notice from '../../design/Notice.svelte';

  let { insert, close }: { insert: (amount: number) => unknown; close: () => void } = $props();

  let text = $state('10');
  const isValid = $derived(/^\s*[1-9]\d{0,8}\s*$/.test(text));

  function run() {
    const amount = Number(text);
    close();
    insert(amount);
  }
</script>

<Dialog title="Insert rows below" action={{ label: 'Insert', run, disabled: !isValid }} width={320} {close}>
  <label class="row">
    <span class="grow soft">How many</span>
    <input
      class={['box', { invalid: !isValid }]}
      size="8"
      data-autofocus
      bind:value={text}
      onfocus={(event) => event.currentTarget.select()}
    />
  </label>
  {#if !isValid}<Notice>Type a whole number, such as 10.</Notice>{/if}
</Dialog>
