// Which page is open, and which number the right panel explains.

import type { Place, Subject } from '../backend/bindings';
import { THING_KINDS, thingsOf, type Thing, type ThingKind } from './kinds';
import { preview } from './preview.svelte';
import { project } from './project.svelte';

/** Constants share one page, and so do targets: there, `id` is the one that is unfolded. */
export interface Page extends Partial<Pick<Place, 'id' | 'column' | 'row' | 'level' | 'field'>> {
  kind: ThingKind | 'project' | ReviewPage;
  /** Of a scenario. */
  tab?: string;
  /** A replay of another fight than the scenario's own: a formula for it, whose it is, and the page that led here. */
  replay?: { variant: string; title: string; from: Page };
  /** The Targets page has these beside its list. */
  tool?: 'solver' | 'sweeps' | 'odds';
}

const REVIEW_PAGES = ['compare', 'snapshot', 'variant'] as const;
type ReviewPage = (typeof REVIEW_PAGES)[number];

export const isReviewPage = (kind: Page['kind']): kind is ReviewPage =>
  REVIEW_PAGES.some((it) => it === kind);

export interface Selection {
  subject?: Subject;
  /** Whose users to list. */
  thing?: Thing;
}

const OVERVIEW: Page = { kind: 'project' };

class Navigation {
  #wanted = $state.raw(OVERVIEW);
  selection = $state.raw<Selection>({});
  /** The id of what was just made, whose name is ready to be typed over. */
  naming = $state<string | null>(null);

  /** The page's own table, curve, rule, constant or target. */
  readonly thing = $derived.by(() => {
    const { kind, id } = this.#wanted;
    if (isReviewPage(kind)) return undefined;
    return kind === 'project' ? undefined : thingsOf(project.outline, kind).find((thing) => thing.id === id);
  });

  /** What is deleted or undone leaves the overview in its place. */
  readonly page = $derived(
    this.thing || ['constant', 'target', 'profile', ...REVIEW_PAGES].includes(this.#wanted.kind)
      ? this.#wanted
      : OVERVIEW,
  );

  go(page: Page = OVERVIEW) {
    if (page.id !== this.#wanted.id || page.kind !== this.#wanted.kind) this.selection = {};
    this.#wanted = page;
    preview.end();
  }

  /** Opens the page of the thing with this id, whatever its kind. */
  goTo(place: Omit<Page, 'kind'>) {
    const kind = THING_KINDS.find((kind) =>
      thingsOf(project.outline, kind).some(({ id }) => id === place.id),
    );
    this.go(kind && { ...place, kind });
  }
}

export const navigation = new Navigation();
