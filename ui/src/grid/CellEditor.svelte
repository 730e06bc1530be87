<!--
  One field, hidden until it is typed in, lies over the current cell and holds its text, selected.
  So typing replaces, and accents, input methods and the clipboard's events are the system's own.
-->
<script lang="ts">
  import type { Input } from '../backend/bindings';
  import Notice from '../design/Notice.svelte';
  import { asOneLine, withBreaks } from '../lib/lines';
  import { holdReloads } from '../lib/typing';
  import CellFormula from './CellFormula.svelte';
  import ChoiceList from './ChoiceList.svelte';
  import { TypeAhead } from './choices.svelte';
  import type { GridCell, GridColumn, Spreadsheet } from './model';
  import Popup from './Popup.svelte';

  interface Props {
    label: string;
    cell: GridCell | undefined;
    column: GridColumn | undefined;
    /** Where the cell is on the screen, if it is in sight. */
    anchor: DOMRect | undefined;
    origin: { left: number; top: number };
    spreadsheet: Spreadsheet | undefined;
    onstart: () => void;
    onedit: (input: Input) => void;
    /** A key that the editor has no use for. Answers whether the grid has. */
    onkey: (event: KeyboardEvent) => boolean;
    onselectall: () => void;
  }

  let { label, cell, column, anchor, origin, spreadsheet, onstart, onedit, onkey, onselectall }: Props =
    $props();

  let field: HTMLInputElement;
  /** After `typing` over a cell the arrows move on; while `amending` it they move the caret. */
  let mode = $state<'typing' | 'amending' | 'formula' | null>(null);
  let formula = $state('');
  /** As it now stands in its own editor, which can add lines. */
  let typedFormula = '';
  let hasFocus = $state(false);
  const list = new TypeAhead();

  export const isEditing = () => mode !== null;
  export const focus = () => field.focus();

  const typed = () => withBreaks(field.value, cell?.text ?? '');

  export function cancel() {
    const wasFormula = mode === 'formula';
    mode = null;
    list.close();
    if (wasFormula && document.activeElement?.closest('.popup')) field.focus();
  }

  export function commit() {
    if (mode === null) return;
    const text = list.take(mode === 'formula' ? typedFormula : typed());
    const isSame = text === cell?.text && !(mode === 'typing' && column?.computed);
    cancel();
    if (!isSame) onedit(text === '' ? null : text);
    offerText();
  }

  export function amend() {
    if (!cell?.editable) return;
    if (cell.ticked !== undefined) return onedit(!cell.ticked);
    begin('amending');
    if (mode === 'formula') return;
    if (column?.choices) void list.ask(column.choices, '', field.value);
    else field.setSelectionRange(field.value.length, field.value.length);
  }

  function begin(way: 'typing' | 'amending') {
    const when = column?.formulas?.when;
    const isFormula = when === 'always' || (when && field.value.startsWith('='));
    formula = typedFormula = typed();
    mode = isFormula ? 'formula' : (mode ?? way);
    onstart();
  }

  function oninput() {
    begin('typing');
    if (column?.choices && mode !== 'formula') void list.ask(column.choices, field.value);
    else list.close();
  }

  function offerText() {
    field.value = asOneLine(cell?.text ?? '');
    if (document.activeElement === field) field.select();
  }

  $effect(() => {
    if (mode === null) offerText();
  });
  // Another program's change could bring another row under what is being typed.
  $effect(() => (mode === null ? undefined : holdReloads()));

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing) return;
    const isCaret = mode === 'amending' && ['ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(event.key);
    if (!isCaret && (list.steer(event) || onkey(event))) event.preventDefault();
  }

  /** Outside an edit, the clipboard and Select All mean the cells, and not the field's text. */
  const forCells =
    <E extends Event>(act: (sheet: Spreadsheet, event: E) => void) =>
    (event: E) => {
      if (mode !== null || !spreadsheet) return;
      event.preventDefault();
      act(spreadsheet, event);
    };

  // WebKit offers Copy and Cut on an empty field only if these are cancelled.
  function allowCopy(input: HTMLElement) {
    for (const type of ['beforecopy', 'beforecut'])
      input.addEventListener(
        type,
        forCells(() => {}),
      );
  }
</script>

<input
  bind:this={field}
  class={{ editing: mode === 'typing' || mode === 'amending', figure: column?.numeric }}
  style:translate="{anchor ? anchor.left - origin.left : 0}px {anchor ? anchor.top - origin.top : 0}px"
  style:width="{anchor?.width ?? 0}px"
  aria-label={label}
  spellcheck="false"
  autocomplete="off"
  {oninput}
  {onkeydown}
  onbeforeinput={(event) => cell && !cell.editable && event.preventDefault()}
  onfocus={() => ((hasFocus = true), mode === null && offerText())}
  onblur={() => ((hasFocus = false), mode !== 'formula' && commit())}
  oncopy={forCells((sheet) => sheet.oncopy(false))}
  oncut={forCells((sheet) => sheet.oncopy(true))}
  onpaste={forCells((sheet, event: ClipboardEvent) =>
    sheet.onpaste(event.clipboardData?.getData('text/plain') ?? ''),
  )}
  onselectstart={forCells(onselectall)}
  {@attach allowCopy}
/>
{#if mode === 'formula' && column?.formulas}
  <Popup anchor={anchor ?? new DOMRect(origin.left, origin.top)} over width={400}>
    <CellFormula
      owner={column.formulas.owner}
      value={formula}
      ontype={(text) => (field.value = asOneLine((typedFormula = text)))}
      onkey={onkeydown}
      onleave={commit}
    />
  </Popup>
{:else if anchor && list.options.length > 0}
  <Popup {anchor}><ChoiceList {list} ontake={commit} /></Popup>
{:else if anchor && hasFocus && (cell?.error || cell?.warning)}
  <div class="callout">
    <Popup {anchor}>
      <div class="text"><Notice tone={cell.error ? 'bad' : 'warn'}>{cell.error ?? cell.warning}</Notice></div>
    </Popup>
  </div>
{/if}

<style>
  input {
    position: absolute;
    top: 0;
    left: 0;
    z-index: 20;
    min-width: 24px;
    height: 28px;
    padding: 0 10px 1px;
    outline-offset: -2px;
    background: var(--surface);
    opacity: 0;
    pointer-events: none;
  }
  input.editing {
    opacity: 1;
    pointer-events: auto;
  }
  input.figure {
    text-align: right;
  }
  .callout {
    pointer-events: none;
  }
  .text {
    padding: var(--space-2) 10px;
  }
</style>
