// How the window looks, whatever project is open.

import { MediaQuery } from 'svelte/reactivity';
import type { Theme } from '../backend/bindings';
import { Stored } from './stored.svelte';

const systemIsDark = new MediaQuery('(prefers-color-scheme: dark)');

export const view = {
  sidebar: new Stored('sidebar', true),
  inspector: new Stored('inspector', false),
  /** Null follows the system. */
  chosenTheme: new Stored<Theme | null>('theme', null),
  get theme(): Theme {
    return this.chosenTheme.value ?? (systemIsDark.current ? 'dark' : 'light');
  },
};
