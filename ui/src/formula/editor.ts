import { acceptCompletion } from '@codemirror/autocomplete';
import { history, insertNewline, standardKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { completions, helpOnHover, marks } from './language';

export interface EditorOptions {
  label: string;
  placeholder: string;
  /** Enter starts a new line, and does not store. */
  steps: boolean;
  owner: () => string | undefined;
  onchange: (text: string) => void;
  commit: () => void;
  /** Answers whether there was typing to take back. */
  revert: () => boolean;
}

export function editorState(text: string, options: EditorOptions): EditorState {
  const commit = () => (options.commit(), true);
  return EditorState.create({
    doc: text,
    selection: { anchor: text.length },
    extensions: [
      history(),
      marks,
      completions(options.owner),
      helpOnHover(options.owner),
      tooltips({ position: 'fixed' }),
      placeholder(options.placeholder),
      keymap.of([
        { key: 'Tab', run: acceptCompletion },
        { key: 'Enter', run: options.steps ? insertNewline : commit, shift: insertNewline },
        { key: 'Mod-Enter', run: commit },
        { key: 'Escape', run: options.revert },
        ...standardKeymap,
      ]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': options.label }),
      EditorView.domEventHandlers({ blur: () => options.commit() }),
      EditorView.updateListener.of((update) => {
        if (update.docChanged) options.onchange(update.state.doc.toString());
      }),
    ],
  });
}
