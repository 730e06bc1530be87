import { mount, unmount, type Component } from 'svelte';

/** Shows a dialog or a menu over the window, until it calls its `close`. */
export function openOverlay<P extends object>(
  overlay: Component<P & { close: () => void }>,
  props: NoInfer<P>,
): void {
  const opener = document.activeElement;
  let isOpen = true;
  const shown = mount(overlay, { target: document.body, props: { ...props, close } });

  function close() {
    if (!isOpen) return;
    isOpen = false;
    void unmount(shown);
    if (opener instanceof HTMLElement) opener.focus();
  }
}

export function isOverlayOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
