import type { Place } from '../../backend/bindings';
import { CommandIcon, FormulaIcon, type Icon } from '../../design/icons';
import { view } from '../../lib/view.svelte';
import { KIND_ICONS, kindAt, THING_KINDS, thingsOf } from '../../project/kinds';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import { ACTIONS, allActions, isAvailable } from '../actions';

export interface Entry {
  label: string;
  icon: Icon;
  /** What sort of thing it is. */
  kind?: string;
  keys?: string;
  run: () => unknown;
}

export function thingEntries(): Entry[] {
  return THING_KINDS.flatMap((kind) =>
    thingsOf(project.outline, kind).map(({ id, name }) => ({
      label: name,
      icon: KIND_ICONS[kind],
      kind,
      run: () => navigation.go({ kind, id }),
    })),
  );
}

export function placeEntry(place: Place): Entry {
  return {
    label: place.label,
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
