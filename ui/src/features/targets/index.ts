export { default as SolveButton } from './SolveButton.svelte';
export { default as TargetLine } from './TargetLine.svelte';
