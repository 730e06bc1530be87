// What the check of the scenarios found. It runs them, so it follows each edit in the background.

import { createContext } from 'svelte';
import { project } from '../project/project.svelte';
import { study, type Study } from './study.svelte';

const [findings, setFindings] = createContext<Study<'scenario_findings'>>();

export { findings };

/** Call it once, above all that show them. */
export function checkScenarios() {
  setFindings(study('scenario_findings', () => (project.outline.scenarios.length > 0 ? {} : null)));
}
