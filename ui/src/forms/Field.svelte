<!-- One field of a form, as the backend describes it. -->
<script lang="ts">
  import type { Field, Input } from '../backend/bindings';
  import { refusal } from '../backend/failure';
  import Notice from '../design/Notice.svelte';
  import Picker from '../design/Picker.svelte';
  import TextInput from '../design/TextInput.svelte';
  import Toggle from '../design/Toggle.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';
  import { project } from '../project/project.svelte';
  import NumberControl from './NumberControl.svelte';

  interface Props {
    /** Whose field it is. */
    id: string;
    field: Field;
    /** Whose names its formula can use, if not the same. */
    owner?: string;
    /** `panel` puts a short control beside its label, `form` puts each below, and `bare` has no label. */
    layout?: 'panel' | 'form' | 'bare';
    /** A formula in several lines. */
    steps?: boolean;
    /** Takes over from storing a choice or a formula, to ask first. */
    onpick?: (value: string) => unknown;
  }

  let { id, field, owner, layout = 'form', steps = false, onpick }: Props = $props();

  let refused = $state<string | null>(null);
  const { control, label } = $derived(field);
  const text = $derived(String(field.value ?? ''));
  // The formula editor shows its own errors, where they are in the text.
  const error = $derived(refused ?? (control.type === 'formula' ? null : field.error));
  const invalid = $derived(error !== null);
  const isWide = $derived(control.type === 'formula' || control.type === 'note');

  async function attempt(work: Promise<unknown>) {
    refused = await refusal(work);
    return refused === null;
  }

  const store = (input: Input) => attempt(project.set(id, field.key, input));
  const onrevert = () => (refused = null);
</script>

<div class={['field', layout, control.type, { wide: isWide }]} data-field={field.key}>
  {#if layout !== 'bare'}<span class="label" title={field.help}>{label}</span>{/if}
  {#if control.type === 'number'}
    <NumberControl {id} {field} {control} {invalid} {attempt} {onrevert} />
  {:else if control.type === 'toggle'}
    <Toggle {label} on={field.value === true} ontoggle={store} />
  {:else if control.type === 'choice'}
    <Picker {label} options={control.options} value={text} onpick={onpick ?? store} />
  {:else if control.type === 'formula'}
    <FormulaEditor
      {label}
      owner={owner ?? id}
      isFilter={field.key === 'filter'}
      value={text}
      {steps}
      error={field.error}
      oncommit={onpick ?? store}
    />
  {:else}
    <TextInput
      {label}
      value={text}
      multiline={control.type === 'note'}
      {invalid}
      oncommit={store}
      {onrevert}
    />
  {/if}
  {#if error}
    <div class="below"><Notice>{error}</Notice></div>
  {:else if field.help && layout === 'form'}
    <p class="below hint">{field.help}</p>
  {/if}
</div>

<style>
  .field {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    align-items: center;
    gap: var(--space-1) var(--space-2);
  }
  .label {
    color: var(--ink-soft);
    font-size: var(--text-sm);
    line-height: 1.25;
  }
  .form .label {
    font-weight: var(--medium);
  }
  .panel:not(.wide) {
    grid-template-columns: minmax(0, 1fr) 96px;
  }
  .panel.choice,
  .panel.text {
    grid-template-columns: 56px minmax(0, 1fr);
  }
  .field.toggle {
    grid-template-columns: minmax(0, 1fr) auto;
    min-height: var(--control);
    align-content: center;
  }
  .below,
  .field > :global(.slider) {
    grid-column: 1 / -1;
  }
  .bare.number {
    grid-template-columns: minmax(0, 1fr) 104px;
    column-gap: var(--space-4);
  }
  .bare.number > :global(.box) {
    grid-area: 1 / 2;
  }
  .bare.number > :global(.slider) {
    grid-area: 1 / 1;
  }
</style>
