import { shortcutLabel } from '../lib/keys';
import type { Icon } from './icons';
import type { MenuItem } from './menu';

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

export function menuItem({ label, icon, keys, run }: Action): MenuItem {
  return { label, icon, keys, run };
}
