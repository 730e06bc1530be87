// CodeMirror's view of the formula language. Every token, error and completion comes from the backend.

import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { Inspection } from '../backend/bindings';
import { call } from '../backend/shell';

export const inspected = StateEffect.define<Inspection>();

function decorate({ tokens, diagnostics }: Inspection, length: number): DecorationSet {
  const spans = [
    ...tokens.map(({ from, to, kind }) => ({ from, to, name: `token-${kind}` })),
    // What is missing has no width, so the character before it is marked.
    ...diagnostics.map(({ from, to, is_error }) => ({
      from: from === to ? Math.max(from - 1, 0) : from,
      to,
      name: is_error ? 'mark-error' : 'mark-warning',
    })),
  ];
  const marks = spans
    .filter(({ from, to }) => from < to && to <= length)
    .map(({ from, to, name }) => Decoration.mark({ class: name }).range(from, to));
  return Decoration.set(marks, true);
}

/** Colours and squiggles. Until the next inspection arrives, they move along with the text. */
export const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, transaction) {
    const fresh = transaction.effects.find((effect) => effect.is(inspected));
    return fresh ? decorate(fresh.value, transaction.newDoc.length) : current.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});

export function completions(owner: () => string | undefined) {
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    const draft = { owner: owner(), text: context.state.doc.toString(), cursor: context.pos };
    const { from, options } = await call('complete', draft);
    // Unasked, the list opens only within a word or after a dot.
    if (!context.explicit && from === context.pos && !context.matchBefore(/\.$/)) return null;
    // A word that is already whole needs no list, which would take the Enter that is meant to store it.
    const word = context.state.sliceDoc(from, context.pos);
    if (!context.explicit && options.some(({ insert }) => insert === word)) return null;
    return {
      from,
      options: options.map(({ label, insert, kind, detail, help }) => ({
        label,
        apply: insert,
        detail: detail || kind,
        info: help || undefined,
        boost: kind === 'function' ? -1 : 0,
      })),
    };
  }
  return autocompletion({ override: [source], icons: false, activateOnTypingDelay: 40, interactionDelay: 0 });
}
