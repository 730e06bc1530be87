import type { Snippet } from 'svelte';
import type { Action, Effect, Embedded, Tile } from '../backend/bindings';
import { openOverlay } from '../design/overlay';
import { reported, toasts } from '../design/toasts.svelte';
import { Stored } from '../lib/stored.svelte';
import { view } from '../lib/view.svelte';
import { savePicture } from '../picture/saving';
import { navigation } from '../project/navigation.svelte';
import { project } from '../project/project.svelte';
import { addThing } from '../project/things';
import { offerTarget } from '../verdicts/keep';
import SetUpDialog from './SetUpDialog.svelte';

type Options = Record<string, string>;

/** The page that blocks stand on: it keeps what is chosen in them, and carries out their actions. */
export class Host {
  #stored: Stored<Options> | undefined;
  #options = $state.raw<Options>({});
  /** The scenario that it is about, or else a name for the page. */
  readonly id: string;
  readonly embed: Snippet<[Embedded]> | undefined;

  /** With an `id`, the choices outlive the window. They are never an edit of the project. */
  constructor(id = '', embed?: Snippet<[Embedded]>) {
    [this.id, this.embed] = [id, embed];
    this.#stored = id ? new Stored(`options.${project.outline.path}.${id}`, {}) : undefined;
    this.#options = this.#stored?.value ?? {};
  }

  get options(): Options {
    return this.#options;
  }

  /** Null forgets a choice. */
  choose(changes: Action['options']) {
    this.#options = this.#with(changes);
    if (this.#stored) this.#stored.value = this.#options;
  }

  #with(changes: Action['options']): Options {
    const entries = Object.entries({ ...this.#options, ...changes });
    return Object.fromEntries(entries.filter((it): it is [string, string] => it[1] != null));
  }

  async act({ effect, options }: Action) {
    if (!effect) return this.choose(options);
    await reported(this.#carryOut(effect, options).then(() => this.choose(options)));
  }

  async #carryOut(effect: Effect, own: Action['options']): Promise<unknown> {
    switch (effect.type) {
      case 'open':
        return navigation.go({ kind: 'scenario', id: this.id, tab: effect.tab });
      case 'explain':
        navigation.selection = { ...navigation.selection, subject: effect.subject };
        return (view.inspector.value = true);
      case 'set':
        return project.apply(effect.changes);
      case 'run':
        await project.edit('scenario_action', { id: this.id, key: effect.key, options: this.#with(own) });
        return toasts.show('good', effect.done);
      case 'set_up':
        return project.edit('set_up', { id: this.id, key: effect.key, options: effect.options });
      case 'ask':
        return openOverlay<{ id: string; key: string; title: string }>(SetUpDialog, {
          id: this.id,
          key: effect.key,
          title: effect.title,
        });
      case 'replay': {
        const replay = { variant: effect.variant, title: effect.title, from: navigation.page };
        return navigation.go({ kind: 'scenario', id: effect.scenario, tab: 'replay', replay });
      }
      case 'add_target':
        return addThing('target', effect.fields);
      case 'export':
        return savePicture({ type: 'kept', id: effect.picture }, effect.title, effect.file);
    }
  }
}

export function makeTarget({ title, formula, unit, value: shown, text }: Tile) {
  const name = navigation.thing ? `${navigation.thing.name}: ${title}` : title;
  const value = shown.type === 'number' ? text : null;
  offerTarget({ seed: { name, formula, unit, value, band: [], each_row: null } });
}
