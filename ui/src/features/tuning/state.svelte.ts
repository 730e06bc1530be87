// The solver's and the sweep's set-ups and answers. They outlast their pages, but not the project.

import type { SolveAim, SolveChange, TargetView, Tunable } from '../../backend/bindings';
import { call } from '../../backend/shell';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import { Search } from './search.svelte';
import { asVary, isSame, varying, type Varying } from './varying';

class Solver {
  vary = $state<Varying[]>([]);
  /** The ids of the targets that do not count. */
  ignored = $state.raw<string[]>([]);
  /** The ids of the targets that aim at their playtest data. */
  fitted = $state.raw<string[]>([]);
  change = $state<SolveChange>('smallest');
  aim = $state<SolveAim>('middle');
  readonly counting = $derived(project.outline.targets.filter(({ id }) => !this.ignored.includes(id)));
  /** Of the target that it was opened for. */
  readonly influences = new Search('influences');
  readonly proposal = new Search('propose');
  readonly question = $derived({
    vary: this.vary.map(asVary),
    targets: this.counting.map(({ id }) => id),
    fitted: this.fitted.filter((id) => project.outline.review.observed.includes(id)),
    change: this.change,
    aim: this.aim,
  });

  add(tunable: Tunable) {
    if (!this.vary.some((it) => isSame(it.tunable, tunable))) this.vary.push(varying(tunable, true));
  }

  run() {
    return this.proposal.start(this.question);
  }

  /** A fit should move what is assumed of the players, and not the game. Where that is not known, it asks. */
  async openFit(target: Pick<TargetView, 'id'>) {
    this.ignored = project.outline.targets.map(({ id }) => id).filter((id) => id !== target.id);
    [this.fitted, this.vary] = [[target.id], []];
    this.proposal.clear();
    navigation.go({ kind: 'target', tool: 'solver' });
    this.influences.clear();
    const assumed = await call('assumption', { id: target.id });
    if (!assumed) return this.influences.start({ target: target.id, for_solve: false });
    this.add(assumed);
    return this.run();
  }

  /** Moves what moves a target most, and keeps the targets that hold. */
  async openFor(target: Pick<TargetView, 'id'>) {
    const others = project.outline.targets.filter(({ id }) => id !== target.id);
    this.ignored = others.filter(({ status }) => status !== 'met').map(({ id }) => id);
    [this.fitted, this.vary] = [[], []];
    this.proposal.clear();
    this.influences.clear();
    navigation.go({ kind: 'target', tool: 'solver' });
    const found = await this.influences.start({ target: target.id, for_solve: true });
    if (found?.is_rough) this.influences.clear();
    if (!found?.suggested.length || this.vary.length > 0) return;
    found.suggested.forEach((tunable) => this.add(tunable));
    await this.run();
  }
}

class Sweeper {
  vary = $state<Varying[]>([]);
  /** A target's id, or empty for the formula. */
  target = $state('');
  formula = $state('');
  points = $state('11');
  readonly sweep = new Search('sweep');
  readonly question = $derived({
    vary: this.vary.map(asVary),
    target: this.target || null,
    formula: this.formula,
    points: Number(this.points),
  });
  /** The revision that was last swept, whatever came of it. */
  #revision: number | undefined;
  readonly isReady = $derived(this.vary.length > 0 && (this.target !== '' || this.formula.trim() !== ''));

  add(tunable: Tunable) {
    if (!this.vary.some((it) => isSame(it.tunable, tunable))) this.vary.push(varying(tunable, false));
  }

  run() {
    this.sweep.clear();
    this.#revision = project.revision;
    return this.sweep.start(this.question);
  }

  /** Sweeps again if the project has changed since the last sweep. */
  follow() {
    if (this.#revision === undefined || this.#revision === project.revision) return;
    if (this.isReady) void this.run();
    else this.#forget();
  }

  #forget() {
    this.#revision = undefined;
    this.sweep.clear();
  }

  openFor(target: Pick<TargetView, 'id'>, tunables: Tunable[]) {
    [this.target, this.vary] = [target.id, []];
    tunables.forEach((tunable) => this.add(tunable));
    navigation.go({ kind: 'target', tool: 'sweeps' });
    if (this.isReady) void this.run();
    else this.#forget();
  }
}

interface TuningState {
  path: string;
  solver: Solver;
  sweeper: Sweeper;
}

let kept: TuningState | undefined;

export function tuningState() {
  const { path } = project.outline;
  if (kept?.path !== path) {
    // In a root of their own, or they would end with the component that first asked.
    $effect.root(() => void (kept = { path, solver: new Solver(), sweeper: new Sweeper() }));
  }
  return kept as TuningState;
}
