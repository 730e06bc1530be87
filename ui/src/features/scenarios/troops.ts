import { openOverlay } from '../../design/overlay';
import { navigation } from '../../project/navigation.svelte';
import { project } from '../../project/project.svelte';
import TroopDialog from './TroopDialog.svelte';

/** Makes a fight of an imported troop, opens it, and says what it leaves out. */
export async function fightTroop(row: string) {
  const { created: id } = await project.edit('fight_troop', { id: row });
  if (!id) return;
  navigation.go({ kind: 'scenario', id });
  openOverlay<{ id: string }>(TroopDialog, { id });
}
