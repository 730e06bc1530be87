import type { Kind, Outline } from '../backend/bindings';
import * as icons from '../design/icons';

export const KIND_ICONS: Record<Kind, icons.Icon> = {
  project: icons.OverviewIcon,
  constant: icons.ConstantIcon,
  table: icons.TableIcon,
  column: icons.ColumnIcon,
  row: icons.RowIcon,
  curve: icons.CurveIcon,
  rule: icons.RuleIcon,
  target: icons.TargetIcon,
};

export const THING_KINDS = ['table', 'curve', 'rule', 'constant', 'target'] as const;
export type ThingKind = (typeof THING_KINDS)[number];

export interface Thing {
  kind: Kind;
  id: string;
  name: string;
}

export function thingsOf(outline: Outline, kind: ThingKind): Thing[] {
  return outline[`${kind}s`].map(({ id, name }) => ({ kind, id, name }));
}
