import { asFailure } from '../backend/failure';

export interface Toast {
  tone: 'bad' | 'warn' | 'good' | 'info';
  message: string;
  since: number;
}

const MOST_SHOWN = 4;
const READ_AFTER_MS = 3000;

class Toasts {
  shown = $state.raw<Toast[]>([]);

  /** Good news leaves soon, and bad news stays long enough to read twice. */
  show(tone: Toast['tone'], message: string) {
    const toast = { tone, message, since: Date.now() };
    this.shown = [...this.shown.filter((other) => other.message !== message), toast].slice(-MOST_SHOWN);
    setTimeout(() => this.dismiss(toast), tone === 'bad' || tone === 'warn' ? 15_000 : 4000);
    return toast;
  }

  /** Once a change has gone through. A fresh error stays, as a fast typist has not seen it yet. */
  dismissErrors() {
    this.shown = this.shown.filter(({ tone, since }) => tone !== 'bad' || Date.now() - since < READ_AFTER_MS);
  }

  dismiss(toast: Toast) {
    this.shown = this.shown.filter((other) => other !== toast);
  }
}

export const toasts = new Toasts();

/** For work with no field to show its failure beside. */
export function reported<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    toasts.show('bad', asFailure(error).message);
    return undefined;
  });
}
