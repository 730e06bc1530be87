<!-- Asks for a name and the engine's own questions, and opens the scenario that it makes. -->
<script lang="ts">
  import type { EngineEntry } from '../../backend/bindings';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { Host } from '../../report/host.svelte';
  import QuestionsDialog from '../../report/QuestionsDialog.svelte';

  let { engine, close }: { engine: EngineEntry; close: () => void } = $props();

  const host = new Host();
  const answers = $derived({ engine: engine.name, options: host.options });
  const asked = query('scenario_questions', () => answers);
  let name = $state('');

  async function run() {
    const { created } = await project.edit('new_scenario', { ...answers, name });
    close();
    if (created) navigation.go({ kind: 'scenario', id: created });
  }
</script>

<QuestionsDialog title="New {engine.noun}" {asked} {host} {run} {close}>
  <span class="heading">Name</span>
  <input
    class="box"
    aria-label="Name"
    placeholder={engine.scenario_name}
    spellcheck="false"
    data-autofocus
    bind:value={name}
  />
</QuestionsDialog>
