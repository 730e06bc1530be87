import type { FoundPlace } from '../../backend/bindings';
import { CommandIcon, FormulaIcon, type Icon } from '../../design/icons';
import { view } from '../../lib/view.svelte';
import { KIND_ICONS, kindAt, LISTS, THING_KINDS } from '../../project/kinds';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import { ACTIONS, allActions, isAvailable } from '../actions';

export interface Entry {
  label: string;
  /** Its display name, by which it is found too. */
  title?: string | null;
  icon: Icon;
  /** What sort of thing it is. */
  kind?: string;
  keys?: string;
  run: () => unknown;
}

export function thingEntries(): Entry[] {
  const { outline } = project;
  const things = THING_KINDS.flatMap((kind) =>
    outline[LISTS[kind]].map((it) => ({
      kind,
      id: it.id,
      name: it.name,
      title: 'title' in it ? it.title : null,
    })),
  );
  const versions = (['snapshot', 'variant'] as const).flatMap((kind) =>
    outline.review[`${kind}s`].map(({ id, name }) => ({ kind, id, name, title: null })),
  );
  return [...things, ...versions].map(({ kind, id, name, title }) => ({
    label: name,
    title,
    icon: KIND_ICONS[kind],
    kind,
    run: () => navigation.go({ kind, id }),
  }));
}

export function placeEntry({ place, title }: FoundPlace): Entry {
  return {
    label: place.label,
    title,
    icon: KIND_ICONS[kindAt(place)],
    kind: kindAt(place),
    run: () => navigation.goTo(place),
  };
}

export function actionEntries(): Entry[] {
  return [...allActions().values()]
    .filter((action) => action !== ACTIONS.find && isAvailable(action))
    .map((action) => ({ ...action, icon: action.icon ?? CommandIcon }));
}

export function formulaEntry(text: string): Entry {
  function run() {
    navigation.selection = { subject: { type: 'formula', text } };
    view.inspector.value = true;
  }
  return { label: `Work out ${text}`, icon: FormulaIcon, kind: 'formula', run };
}
