export { default as ProblemsButton } from './ProblemsButton.svelte';
