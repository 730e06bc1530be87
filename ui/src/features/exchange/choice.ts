import type { Export } from '../../backend/bindings';

/** What to export, and how: all that the dialog and a profile have in common. */
export type Choice = Omit<Export, 'path'>;

/** The fields of a profile, whose lists are set as text. */
export function profileFields({ things, columns, format, options }: Choice) {
  return { things: things.join(), columns: columns.join(), format, options: options.join() };
}
