import type { Kind, Outline, Place } from '../backend/bindings';
import * as icons from '../design/icons';

export const KIND_ICONS: Record<Kind | 'compare', icons.Icon> = {
  compare: icons.CompareIcon,
  project: icons.OverviewIcon,
  constant: icons.ConstantIcon,
  table: icons.TableIcon,
  column: icons.ColumnIcon,
  row: icons.RowIcon,
  curve: icons.CurveIcon,
  rule: icons.RuleIcon,
  scenario: icons.ScenarioIcon,
  target: icons.TargetIcon,
  chart: icons.ChartIcon,
  profile: icons.ExportIcon,
  snapshot: icons.SnapshotIcon,
  snapshot_part: icons.SnapshotIcon,
  variant: icons.VariantIcon,
  comment: icons.CommentIcon,
};

/** What a place points at, within the thing that it opens. */
export function kindAt({ kind, row, column }: Place): Kind {
  if (row !== null) return 'row';
  return column === null ? kind : 'column';
}

export const THING_KINDS = [
  'table',
  'curve',
  'rule',
  'scenario',
  'chart',
  'constant',
  'target',
  'profile',
] as const;
export type ThingKind = (typeof THING_KINDS)[number];

export interface Thing {
  kind: Kind;
  id: string;
  name: string;
}

export function thingsOf(outline: Outline, kind: ThingKind): Thing[] {
  return outline[`${kind}s`].map(({ id, name }) => ({ kind, id, name }));
}
