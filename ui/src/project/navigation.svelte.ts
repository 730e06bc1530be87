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

const MOST_REMEMBERED = 100;

type Way = 'back' | 'forward';

const isSame = (a: Page, b: Page) => a.kind === b.kind && a.id === b.id;

function thingOf({ kind, id }: Page): Thing | undefined {
  if (isReviewPage(kind) || kind === 'project') return undefined;
  return thingsOf(project.outline, kind).find((thing) => thing.id === id);
}

const exists = (page: Page) =>
  ['project', 'constant', 'target', 'profile', ...REVIEW_PAGES].includes(page.kind) || !!thingOf(page);

class Navigation {
  #wanted = $state.raw(OVERVIEW);
  selection = $state.raw<Selection>({});
  /** The id of what was just made, whose name is ready to be typed over. */
  naming = $state<string | null>(null);

  /** The pages that were open before and after this one, the nearest last, with their project. */
  #trail = $state.raw({ path: '', back: [] as Page[], forward: [] as Page[] });

  /** The page's own table, curve, rule, constant or target. */
  readonly thing = $derived(thingOf(this.#wanted));

  /** What is deleted or undone leaves the overview in its place. */
  readonly page = $derived(exists(this.#wanted) ? this.#wanted : OVERVIEW);

  go(page: Page = OVERVIEW) {
    if (!isSame(page, this.page)) {
      const back = [...this.#pages('back'), this.page].slice(-MOST_REMEMBERED);
      this.#trail = { path: project.outline.path, back, forward: [] };
    }
    this.#show(page);
  }

  #show(page: Page) {
    if (!isSame(page, this.#wanted)) this.selection = {};
    this.#wanted = page;
    preview.end();
  }

  #pages(way: Way): Page[] {
    return this.#trail.path === project.outline.path ? this.#trail[way].filter(exists) : [];
  }

  canGo(way: Way): boolean {
    return this.#pages(way).some((page) => !isSame(page, this.page));
  }

  step(way: Way) {
    const pages = this.#pages(way);
    const at = pages.findLastIndex((page) => !isSame(page, this.page));
    const page = pages[at];
    if (!page) return;
    const other = way === 'back' ? 'forward' : 'back';
    this.#trail = { ...this.#trail, [way]: pages.slice(0, at), [other]: [...this.#pages(other), this.page] };
    this.#show(page);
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
