<script lang="ts">
  import { redo, undo } from '@codemirror/commands';
  import { EditorView } from '@codemirror/view';
  import { untrack } from 'svelte';
  import type { Diagnostic } from '../backend/bindings';
  import { onTypingHistory } from '../lib/typing';
  import { query } from '../project/query.svelte';
  import { editorState } from './editor';
  import './editor.css';
  import Findings from './Findings.svelte';
  import { inspected } from './language';

  interface Props {
    label: string;
    /** Whose formula it is, which decides the names that it can use. */
    owner?: string;
    /** A condition on the rows of the owner's table. */
    isFilter?: boolean;
    value: string;
    oncommit: (text: string) => unknown;
    ontype?: (text: string) => void;
    steps?: boolean;
    /** In a bar: what the formula gives is shown only while it is being typed. */
    quiet?: boolean;
    /** What went wrong when the stored formula ran, which reading it may not show. */
    error?: string | null;
  }

  let {
    label,
    owner,
    isFilter = false,
    value,
    oncommit,
    ontype,
    steps = false,
    quiet = false,
    error = null,
  }: Props = $props();

  let view: EditorView | undefined;
  let text = $state('');
  let isTyped = $state(false);
  const stored = $derived(value);

  const inspection = query('inspect', () => (text.trim() ? { owner, is_filter: isFilter, text } : null));
  const found = $derived(inspection.value);

  function load(formula: string) {
    text = formula;
    isTyped = false;
    const onchange = (typed: string) => {
      text = typed;
      isTyped = true;
      ontype?.(typed);
    };
    const placeholder = steps ? 'step = …' : 'Type a formula';
    view?.setState(
      editorState(formula, { label, placeholder, steps, owner: () => owner, onchange, commit, revert }),
    );
    paint();
  }

  function paint() {
    if (found && inspection.args?.text === text) view?.dispatch({ effects: inspected.of(found) });
  }

  function commit() {
    if (!isTyped) return;
    isTyped = false;
    if (text !== stored) oncommit(text);
  }

  function revert() {
    const wasTyped = isTyped;
    load(stored);
    return wasTyped;
  }

  function mend({ from, to, replacement }: Diagnostic) {
    if (inspection.args?.text !== text) return;
    view?.dispatch({ changes: { from, to, insert: replacement ?? '' } });
    commit();
  }

  function attach(parent: HTMLElement) {
    const editor = (view = new EditorView({ parent }));
    untrack(() => load(stored));
    onTypingHistory(parent, (step) => {
      if (isTyped) (step === 'undo' ? undo : redo)(editor);
      return isTyped;
    });
    return () => editor.destroy();
  }

  $effect(() => {
    const formula = stored;
    untrack(() => !isTyped && formula !== text && load(formula));
  });
  $effect(paint);

  const diagnostics = $derived(found?.diagnostics ?? []);
  const invalid = $derived(diagnostics.some(({ is_error }) => is_error));
</script>

<div class="editor">
  <div class={['box formula-box', { invalid, steps }]} {@attach attach}></div>
  <Findings
    {diagnostics}
    samples={quiet && !isTyped ? [] : (found?.preview ?? [])}
    error={isTyped ? null : error}
    stale={inspection.stale}
    {mend}
  />
</div>

<style>
  .editor {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    gap: 6px;
    min-width: 0;
  }
</style>
