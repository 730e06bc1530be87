<!-- A field that stores what was typed on Enter or on leaving it. Escape takes the typing back. -->
<script lang="ts">
  import { asOneLine, withBreaks } from '../lib/lines';

  interface Props {
    label: string;
    value: string;
    /** Answers whether the text was taken. Text that was not stays in the field, to be mended. */
    oncommit: (text: string) => Promise<boolean>;
    onrevert?: () => void;
    placeholder?: string;
    unit?: string;
    numeric?: boolean;
    multiline?: boolean;
    invalid?: boolean;
  }

  let { label, value, oncommit, onrevert, placeholder, unit, numeric, multiline, invalid }: Props = $props();

  let draft = $state<string | null>(null);
  let isTyped = false;

  // A stored value, when it changes, replaces a draft that was sent.
  const stored = $derived(value);
  $effect(() => {
    void stored;
    if (!isTyped) draft = null;
  });

  async function commit() {
    if (!isTyped || draft === null) return;
    isTyped = false;
    const sent = draft;
    if (sent === value) return revert();
    if (!(await oncommit(sent))) return;
    // If the text was another spelling of the stored value ("1.50"), no change will come to replace it.
    setTimeout(() => draft === sent && !isTyped && (draft = null), 400);
  }

  function revert() {
    draft = null;
    isTyped = false;
    onrevert?.();
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.key === 'Enter' && !event.isComposing && (!multiline || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      void commit();
    } else if (event.key === 'Escape' && draft !== null) {
      event.preventDefault();
      revert();
    }
  }

  function oninput(event: Event & { currentTarget: HTMLInputElement | HTMLTextAreaElement }) {
    draft = multiline ? event.currentTarget.value : withBreaks(event.currentTarget.value, value);
    isTyped = true;
  }

  const rows = $derived(Math.min(Math.max((draft ?? value).split('\n').length + 1, 3), 12));
  const shared = $derived({ 'aria-label': label, 'aria-invalid': invalid, placeholder, oninput, onkeydown });
</script>

<label class={['box row gap-1', { invalid, numeric }]}>
  {#if multiline}
    <textarea {rows} value={draft ?? value} onblur={commit} {...shared}></textarea>
  {:else}
    <input
      spellcheck="false"
      autocomplete="off"
      value={asOneLine(draft ?? value)}
      onblur={commit}
      {...shared}
    />
  {/if}
  {#if unit && (draft ?? value)}<span class="hint clip">{unit}</span>{/if}
</label>

<style>
  input,
  textarea {
    flex: 1;
    width: 0;
  }
  textarea {
    padding: 5px 0;
    resize: none;
  }
  .hint {
    max-width: 50%;
  }
  .numeric input {
    font-variant-numeric: tabular-nums;
    text-align: right;
  }
</style>
