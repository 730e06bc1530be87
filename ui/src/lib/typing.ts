// Undo means the typing while a field holds some that is not yet stored, and the project otherwise.
//
// The webview's own undo is not used: it has one history for the whole page, and would reach into other fields.

export type HistoryStep = 'undo' | 'redo';

type TextField = HTMLInputElement | HTMLTextAreaElement;

const owners = new WeakMap<Element, (step: HistoryStep) => boolean>();
/** The field being typed in, and the text that each step would give it. */
let typing: ({ field: TextField } & Record<HistoryStep, string>) | null = null;

export function watchTyping(): void {
  function begin({ target: field }: Event) {
    if (isTextField(field) && typing?.field !== field)
      typing = { field, undo: field.value, redo: field.value };
  }

  function follow({ isTrusted }: Event) {
    if (typing && isTrusted) typing.redo = typing.field.value;
  }

  function endOnStoring(event: KeyboardEvent) {
    const isWhole = event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey;
    if ((event.key === 'Enter' && isWhole) || event.key === 'Escape') typing = null;
  }

  addEventListener('beforeinput', begin, true);
  addEventListener('input', follow, true);
  addEventListener('keydown', endOnStoring, true);
  addEventListener('focusout', () => (typing = null), true);
}

function isTextField(target: EventTarget | null): target is TextField {
  return (
    target instanceof HTMLTextAreaElement || (target instanceof HTMLInputElement && target.type === 'text')
  );
}

/** For a field that decides for itself. `handle` answers whether the step was the field's. */
export function onTypingHistory(field: Element, handle: (step: HistoryStep) => boolean): void {
  owners.set(field, handle);
}

/** Takes the step in the field being typed in, and answers whether there is one. */
export function stepTyping(step: HistoryStep): boolean {
  for (let element = document.activeElement; element; element = element.parentElement) {
    const handle = owners.get(element);
    if (handle) return handle(step);
  }
  if (typing?.field !== document.activeElement) return false;
  typing.field.value = typing[step];
  typing.field.dispatchEvent(new Event('input', { bubbles: true }));
  return true;
}

/** Stores what is being typed, as leaving the field does. */
export function finishTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement)) return;
  field.blur();
  field.focus();
}

let holds = 0;

/** For typing that is tied to a place on the screen, such as a line of a grid. It answers with the way to let go. */
export function holdReloads(): () => void {
  holds += 1;
  return () => (holds -= 1);
}

export const mayReload = () => holds === 0;
