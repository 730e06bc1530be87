import { openOverlay } from '../design/overlay';
import { project } from './project.svelte';
import WhatIfsDialog from './WhatIfsDialog.svelte';

/** Before anything that ends the what-ifs: offers to keep them, and says whether to go on. */
export async function mayEndWhatIfs(): Promise<boolean> {
  await project.settled();
  if (!project.outline.review.has_unkept_what_ifs) return true;
  return new Promise((answer) =>
    openOverlay<{ answer: (goesOn: boolean) => void }>(WhatIfsDialog, { answer }),
  );
}
