// Undo means the typing while a field holds some that is not yet stored, and the project otherwise.

export type HistoryStep = 'undo' | 'redo';

const owners = new WeakMap<Element, (step: HistoryStep) => boolean>();
let typedIn: EventTarget | null = null;

export function watchTyping(): void {
  const end = () => (typedIn = null);
  addEventListener('input', ({ target }) => (typedIn = isTextField(target) ? target : null), true);
  addEventListener('focusout', end, true);
  addEventListener(
    'keydown',
    (event) => {
      const stores = event.key === 'Enter' && (event.target instanceof HTMLInputElement || event.ctrlKey);
      if (stores || event.key === 'Escape') end();
    },
    true,
  );
}

function isTextField(target: EventTarget | null): boolean {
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
  if (typedIn === null || typedIn !== document.activeElement) return false;
  // Deprecated, but the only way into a native field's history.
  document.execCommand(step);
  return true;
}

/** Stores what is being typed, as leaving the field does. */
export function finishTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLElement)) return;
  field.blur();
  field.focus();
}
