<!-- The formula editor, over a cell. -->
<script lang="ts">
  import FormulaEditor from '../formula/FormulaEditor.svelte';

  interface Props {
    owner: string;
    value: string;
    ontype: (text: string) => void;
    /** Enter, Tab or Escape, where the suggestions have no use for it. */
    onkey: (event: KeyboardEvent) => void;
    onleave: () => void;
  }

  let { owner, value, ontype, onkey, onleave }: Props = $props();

  /** Enter takes a suggestion only if the arrows have just led to it. */
  let isSteered = false;

  function onkeydowncapture(event: KeyboardEvent & { currentTarget: HTMLElement }) {
    const wasSteered = isSteered;
    isSteered = event.key === 'ArrowDown' || event.key === 'ArrowUp';
    const isEnding = ['Tab', 'Escape'].includes(event.key) || (event.key === 'Enter' && !event.shiftKey);
    const isSuggesting = event.currentTarget.querySelector('.cm-tooltip-autocomplete [aria-selected]');
    if (!isEnding || event.isComposing || (isSuggesting && (event.key !== 'Enter' || wasSteered))) return;
    event.stopPropagation();
    onkey(event);
  }

  // A click on a mend must not take the focus, which would end the edit first.
  function onmousedown(event: MouseEvent) {
    if (event.target instanceof Element && !event.target.closest('.cm-editor')) event.preventDefault();
  }

  function focus(element: HTMLElement) {
    queueMicrotask(() => element.querySelector<HTMLElement>('.cm-content')?.focus());
  }
</script>

<div class="row" role="presentation" {onkeydowncapture} {onmousedown} onfocusout={onleave} {@attach focus}>
  <FormulaEditor label="Formula of the cell" {owner} {value} {ontype} oncommit={onleave} />
</div>

<style>
  div {
    padding: var(--space-1);
  }
</style>
