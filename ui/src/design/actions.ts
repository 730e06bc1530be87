import { shortcutLabel } from '../lib/keys';
import type { Icon } from './icons';

export interface Action {
  label: string;
  run: () => unknown;
  icon?: Icon;
  keys?: string;
  /** Works with no project open. */
  always?: boolean;
  ticked?: () => boolean;
}

export function tooltip({ label, keys }: Omit<Action, 'run'>, detail?: string | null): string {
  return `${label}${detail ? `: ${detail}` : ''}${keys ? ` (${shortcutLabel(keys)})` : ''}`;
}
