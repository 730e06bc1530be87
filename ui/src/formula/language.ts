// CodeMirror's view of the formula language. Every token, error and completion comes from the backend.

import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { StateEffect, StateField } from '@codemirror/state';
import { Decoration, EditorView, hoverTooltip, type DecorationSet } from '@codemirror/view';
import { mount, unmount } from 'svelte';
import type { Completion, Inspection } from '../backend/bindings';
import { call } from '../backend/shell';
import Help from './Help.svelte';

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

function helpOn(option: Completion) {
  const dom = document.createElement('div');
  const shown = mount(Help, { target: dom, props: { option } });
  return { dom, destroy: () => void unmount(shown) };
}

/** The same help as beside a completion, for a name that is written already. */
export function helpOnHover(owner: () => string | undefined) {
  return hoverTooltip(
    async ({ state }, at) => {
      const word = state.wordAt(at);
      if (!word) return null;
      const { options } = await call('complete', {
        owner: owner(),
        text: state.doc.toString(),
        cursor: word.to,
      });
      const name = state.sliceDoc(word.from, word.to).toLowerCase();
      const isCalled = state.sliceDoc(word.to, word.to + 1) === '(';
      const option = options.find(
        ({ insert, detail }) => insert.toLowerCase() === name && detail.startsWith('(') === isCalled,
      );
      return option?.help
        ? { pos: word.from, end: word.to, above: true, create: () => helpOn(option) }
        : null;
    },
    { hideOnChange: true, hoverTime: 500 },
  );
}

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
      options: options.map((option) => ({
        label: option.label,
        apply: option.insert,
        detail: option.detail || option.kind,
        info: option.help ? () => helpOn(option) : undefined,
        boost: option.kind === 'function' ? -1 : 0,
      })),
    };
  }
  return autocompletion({ override: [source], icons: false, activateOnTypingDelay: 40, interactionDelay: 0 });
}
