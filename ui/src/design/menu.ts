import type { Icon } from './icons';
import Menu from './Menu.svelte';
import { openOverlay } from './overlay';

export interface MenuItem {
  label: string;
  run: () => unknown;
  icon?: Icon;
  help?: string;
  keys?: string;
  /** Given for every item of a menu that picks one. */
  chosen?: boolean;
  /** Starts a group, under a line. */
  apart?: boolean;
}

/** Opens a menu below the clicked control, or at the pointer for a right click. */
export function openMenu(event: MouseEvent, items: MenuItem[]): void {
  event.preventDefault();
  const control = event.currentTarget;
  const anchor =
    event.type === 'click' && control instanceof Element
      ? control.getBoundingClientRect()
      : new DOMRect(event.clientX, event.clientY);
  openOverlay<{ anchor: DOMRect; items: MenuItem[] }>(Menu, { anchor, items });
}
