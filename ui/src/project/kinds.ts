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
  search: icons.BestBuildIcon,
  matchups: icons.MatchupsIcon,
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

/** Each of these has a page of its own, and a line in the sidebar. */
export const PAGE_KINDS = ['table', 'curve', 'rule', 'scenario', 'search', 'matchups', 'chart'] as const;
export const THING_KINDS = [...PAGE_KINDS, 'constant', 'target', 'profile'] as const;
export type ThingKind = (typeof THING_KINDS)[number];

export interface Thing {
  kind: Kind;
  id: string;
  name: string;
}

/** The outline's list of each kind. */
export const LISTS = {
  table: 'tables',
  curve: 'curves',
  rule: 'rules',
  scenario: 'scenarios',
  search: 'searches',
  matchups: 'matchups',
  chart: 'charts',
  constant: 'constants',
  target: 'targets',
  profile: 'profiles',
} as const satisfies Record<ThingKind, keyof Outline>;

export function thingsOf(outline: Outline, kind: ThingKind): Thing[] {
  return outline[LISTS[kind]].map(({ id, name }) => ({ kind, id, name }));
}
