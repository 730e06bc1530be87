<!-- Asks for a name and the engine's own questions, and opens the scenario that it makes. -->
<script lang="ts">
  import type { EngineEntry } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Blocks from '../../report/Blocks.svelte';
  import { Host } from '../../report/host.svelte';

  let { engine, close }: { engine: EngineEntry; close: () => void } = $props();

  const host = new Host();
  const answers = $derived({ engine: engine.name, options: host.options });
  const asked = query('scenario_questions', () => answers);
  const questions = $derived(asked.value);
  let name = $state('');

  async function run() {
    const { created } = await project.edit('new_scenario', { ...answers, name });
    close();
    if (created) navigation.go({ kind: 'scenario', id: created });
  }
</script>

<Dialog
  title="New {engine.noun}"
  {close}
  width={560}
  action={{ label: 'Create', run, disabled: !questions?.can_create }}
>
  <div class="questions">
    <span class="heading">Name</span>
    <input
      class="box"
      aria-label="Name"
      placeholder={engine.scenario_name}
      spellcheck="false"
      data-autofocus
      bind:value={name}
    />
    {#each questions?.lines ?? [] as [label, blocks], index (index)}
      <span class="heading">{label}</span>
      <div class="answers"><Blocks {blocks} {host} /></div>
    {/each}
  </div>
  {#if questions?.note}<Blocks blocks={[questions.note]} {host} />{/if}
</Dialog>

<style>
  .questions,
  .answers {
    display: grid;
    align-items: center;
    gap: var(--space-2) var(--space-3);
  }
  .questions {
    grid-template-columns: auto minmax(0, 1fr);
  }
  .answers {
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-flow: column;
  }
  .questions .answers > :global(.picker) {
    width: auto;
  }
</style>
