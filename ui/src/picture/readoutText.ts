import type { LegendEntry } from '../backend/bindings';

/** What a read-out says. */
export interface ReadoutText {
  title: string;
  lines: { label: string; text: string; entry?: LegendEntry }[];
}
