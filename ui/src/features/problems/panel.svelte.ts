import { ErrorIcon } from '../../design/icons';

export const problemsPanel = $state({ isOpen: false });

export const TOGGLE_PROBLEMS = {
  label: 'Show or hide the Problems panel',
  icon: ErrorIcon,
  run: () => (problemsPanel.isOpen = !problemsPanel.isOpen),
};
