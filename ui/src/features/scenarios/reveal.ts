import { navigation, type Page } from '../../project/navigation.svelte';

/** A link is followed once, not again whenever the form is fetched. */
let followed: Page | undefined;

/** An attachment: brings a setting into view, ready to be typed in, when a link leads to it. */
export function revealed(key: string) {
  return (element: HTMLElement) => {
    const { page } = navigation;
    if (page.field !== key || page === followed) return;
    const frame = requestAnimationFrame(() => {
      followed = page;
      element.scrollIntoView({ block: 'center' });
      element.querySelector<HTMLElement>('.cm-content, input, button.box')?.focus({ preventScroll: true });
    });
    return () => cancelAnimationFrame(frame);
  };
}
