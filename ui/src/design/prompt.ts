import { openOverlay } from './overlay';
import PromptDialog from './PromptDialog.svelte';

export interface Prompt {
  title: string;
  /** The button's label, and then the field's. */
  action: string;
  label: string;
  placeholder?: string;
  initial?: string;
  help?: string;
  hasNote?: boolean;
  accepts?: (text: string) => boolean;
  submit: (text: string, note: string) => unknown;
}

/** Asks for a line of text in a dialog, which stays open and says why if `submit` fails. */
export function prompt(question: Prompt) {
  openOverlay<Prompt>(PromptDialog, question);
}
