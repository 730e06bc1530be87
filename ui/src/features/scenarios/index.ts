export { newScenarioActions } from './creating.svelte';
export { fightTroop } from './troops';
