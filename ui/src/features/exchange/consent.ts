export const QUESTIONS = {
  needs_consent: {
    title: 'Let it write there?',
    label: 'Write there',
    advice:
      'If this project came from someone else, make sure that you know this folder. Prumo remembers your answer on this computer.',
  },
  would_replace: {
    title: 'Replace what is there?',
    label: 'Replace',
    advice: 'Nothing has been written yet. A file that is replaced cannot be brought back with Undo.',
  },
};

export interface Question {
  code: keyof typeof QUESTIONS;
  message: string;
  agree: () => unknown;
}
