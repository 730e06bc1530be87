import type { Approval } from '../../backend/bindings';
import { InfoIcon, MetIcon, MissedIcon, type Icon } from '../../design/icons';

export const APPROVALS: Record<Approval, { label: string; icon: Icon; color: string }> = {
  unreviewed: { label: 'Not reviewed', icon: InfoIcon, color: 'var(--ink-faint)' },
  approved: { label: 'Approved', icon: MetIcon, color: 'var(--good)' },
  needs_work: { label: 'Needs work', icon: MissedIcon, color: 'var(--warn)' },
};
