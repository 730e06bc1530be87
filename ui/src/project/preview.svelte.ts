// The what-if that the whole window shows while a slider is held or a fix is pointed at.

import type { Assignment, TargetView } from '../backend/bindings';
import { project } from './project.svelte';

class Preview {
  changes = $state.raw<Assignment[]>([]);
  readonly isActive = $derived(this.changes.length > 0);
  /** The targets under the what-if, from whichever view asked for them. */
  tried = $state.raw<TargetView[] | null>(null);
  readonly targets = $derived((this.isActive && this.tried) || project.outline.targets);

  show(changes: Assignment[]) {
    this.changes = changes;
  }

  /** Ends the preview of these changes, unless a newer one has taken its place. */
  end(changes = this.changes) {
    if (changes !== this.changes) return;
    this.changes = [];
    this.tried = null;
  }

  /** Stores the changes, and shows them until they are stored, so that nothing flicks back. */
  async commit(changes: Assignment[]) {
    this.show(changes);
    try {
      await project.apply(changes);
    } finally {
      this.end(changes);
    }
  }
}

export const preview = new Preview();

/** An attachment: previews the changes while the pointer or the focus is on the element. */
export function previews(changes: Assignment[]) {
  return (element: HTMLElement) => {
    const show = () => preview.show(changes);
    const end = () => preview.end(changes);
    const listening = new AbortController();
    const options = { signal: listening.signal };
    for (const event of ['pointermove', 'focusin']) element.addEventListener(event, show, options);
    for (const event of ['pointerleave', 'focusout']) element.addEventListener(event, end, options);
    return () => {
      listening.abort();
      // State that is read during teardown is the old state.
      queueMicrotask(end);
    };
  };
}
