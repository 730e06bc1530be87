import { ArrowIcon, BackIcon, InspectorIcon, SidebarIcon, type Icon } from '../design/icons';
import type { Stored } from '../lib/stored.svelte';
import { view } from '../lib/view.svelte';
import { navigation } from '../project/navigation.svelte';

const panel = (label: string, keys: string, icon: Icon, shown: Stored<boolean>) => ({
  label: `Show or hide ${label}`,
  keys,
  icon,
  always: true,
  ticked: () => shown.value,
  run: () => (shown.value = !shown.value),
});

/** The actions that show and hide the panels beside a page. */
export const PANELS = {
  sidebar: panel('the sidebar', 'Ctrl+B', SidebarIcon, view.sidebar),
  inspector: panel('the Explain panel', 'Ctrl+J', InspectorIcon, view.inspector),
};

export const TRAVEL = {
  back: { label: 'Go back', keys: 'Ctrl+[', icon: BackIcon, run: () => navigation.step('back') },
  forward: { label: 'Go forward', keys: 'Ctrl+]', icon: ArrowIcon, run: () => navigation.step('forward') },
};
