// Lets a fault anywhere on a scenario's page offer the Set-up tab, which not every engine has.

import { getContext, setContext } from 'svelte';

export const SET_UP = 'setup';
const KEY = Symbol();

export function offerSetUp(isOffered: () => boolean) {
  setContext(KEY, isOffered);
}

export const setUpOffer = () => getContext<(() => boolean) | undefined>(KEY) ?? (() => false);
