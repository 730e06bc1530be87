export { openBackups } from './backups';
export { openProject, saveCopy } from './files.svelte';
