<script lang="ts">
  import Dialog from '../../design/Dialog.svelte';
  import { numbers } from '../../lib/numbers';

  interface Props {
    first: number;
    last: number;
    add: (level: number) => void;
    close: () => void;
  }

  let { first, last, add, close }: Props = $props();
  let text = $state('');
  const level = $derived(numbers.read(text) ?? NaN);
  const disabled = $derived(!(Number.isInteger(level) && level >= first && level <= last));
</script>

<Dialog
  title="Watch another level"
  action={{ label: 'Watch', disabled, run: () => (add(level), close()) }}
  width={340}
  {close}
>
  <input class="box" aria-label="Level to watch" inputmode="numeric" data-autofocus bind:value={text} />
  <p class="hint">A level from {numbers.full(first)} to {numbers.full(last)}.</p>
</Dialog>
