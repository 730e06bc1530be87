export { default as ArrivalDialog } from './ArrivalDialog.svelte';
export { default as Influences } from './Influences.svelte';
export { default as PaceDialog } from './PaceDialog.svelte';
export { default as SolverPage } from './SolverPage.svelte';
export { tuningState } from './state.svelte';
export { default as SweepPage } from './SweepPage.svelte';
