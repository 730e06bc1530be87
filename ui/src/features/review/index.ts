export { APPROVALS } from './approval';
export { default as ChartCards } from './ChartCards.svelte';
export { default as CommentList } from './CommentList.svelte';
export {
  addVariant,
  openReport,
  playtestItem,
  restore,
  review,
  setReadOnly,
  takeSnapshot,
  undoable,
} from './review.svelte';
export { default as VersionPicker } from './VersionPicker.svelte';
