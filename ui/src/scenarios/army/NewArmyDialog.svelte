<script lang="ts">
  import Picker from '../../design/Picker.svelte';
  import { project } from '../../project/project.svelte';
  import NewScenarioDialog from '../NewScenarioDialog.svelte';

  let { close }: { close: () => void } = $props();

  const others = project.outline.scenarios
    .filter(({ engine }) => engine === 'army')
    .map(({ id, name }) => ({ value: id, label: name, help: 'Its sides and its rules' }));
  const fresh = { value: '', label: 'Two small armies', help: 'New tables and a plain rule, to edit' };
  let like = $state(others[0]?.value ?? '');

  const create = (name: string) => project.edit('new_army_battle', { name, ...(like && { like }) });
</script>

<NewScenarioDialog title="New army battle" placeholder="battle" {create} {close}>
  <span class="heading">Starts from</span>
  <Picker label="Starts from" options={[...others, fresh]} value={like} onpick={(id) => (like = id)} />
</NewScenarioDialog>
