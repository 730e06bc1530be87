// What the window needs to know of each column type.

import CalendarIcon from '@lucide/svelte/icons/calendar';
import DecimalIcon from '@lucide/svelte/icons/decimals-arrow-right';
import DiceIcon from '@lucide/svelte/icons/dices';
import WholeIcon from '@lucide/svelte/icons/hash';
import LinkIcon from '@lucide/svelte/icons/link';
import ListIcon from '@lucide/svelte/icons/list';
import ChildrenIcon from '@lucide/svelte/icons/list-tree';
import RangeIcon from '@lucide/svelte/icons/move-horizontal';
import PercentIcon from '@lucide/svelte/icons/percent';
import BooleanIcon from '@lucide/svelte/icons/square-check';
import LabelIcon from '@lucide/svelte/icons/tag';
import TimerIcon from '@lucide/svelte/icons/timer';
import TextIcon from '@lucide/svelte/icons/type';
import type { ColumnType, ColumnView } from '../../backend/bindings';
import { CurveIcon, FormulaIcon, type Icon } from '../../design/icons';

interface Traits {
  icon: Icon;
  /** Aligned right, and fit for a heat map. */
  numeric?: boolean;
  /** Its cells are picked from a list. */
  picked?: boolean;
  /** How to type one. */
  example?: string;
}

export const TYPES: Record<ColumnType, Traits> = {
  whole: { icon: WholeIcon, numeric: true },
  number: { icon: DecimalIcon, numeric: true },
  percent: { icon: PercentIcon, numeric: true },
  text: { icon: TextIcon },
  boolean: { icon: BooleanIcon },
  enum: { icon: LabelIcon, picked: true },
  reference: { icon: LinkIcon, picked: true },
  curve: { icon: CurveIcon, picked: true },
  list: { icon: ListIcon, example: 'fire, ice' },
  date: { icon: CalendarIcon, example: '2026-03-01' },
  range: { icon: RangeIcon, numeric: true, example: '16-26' },
  dice: { icon: DiceIcon, numeric: true, example: '2d6+3' },
  duration: { icon: TimerIcon, numeric: true, example: '1m 30s' },
  formula: { icon: FormulaIcon, numeric: true },
  children: { icon: ChildrenIcon },
};

export function columnIcon({ formula, column_type }: ColumnView): Icon {
  return formula === null ? TYPES[column_type].icon : FormulaIcon;
}
