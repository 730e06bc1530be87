export { default as Placing } from './Placing.svelte';
export { default as Replay } from './Replay.svelte';
