import { iconAddress } from '../backend/shell';
import { project } from './project.svelte';

const LONGEST_EMOJI = 12;

/** How a row's icon is shown: as a picture, or as an emoji. */
export function rowIcon(
  source: string | null | undefined,
): { address: string } | { emoji: string } | undefined {
  if (!source) return undefined;
  if (source.includes('.')) return { address: iconAddress(source, project.outline.path) };
  return source.length <= LONGEST_EMOJI && !/[a-z\d]{3}/i.test(source) ? { emoji: source } : undefined;
}
