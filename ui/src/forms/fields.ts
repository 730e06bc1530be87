import type { Field, Form } from '../backend/bindings';

export function fieldOf(form: Form | undefined, key: string): Field | undefined {
  return form?.sections.flatMap((section) => section.fields).find((field) => field.key === key);
}
