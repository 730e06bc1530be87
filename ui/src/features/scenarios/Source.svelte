<!-- Says that a setting comes from another scenario, or offers to go back to that one's. -->
<script lang="ts">
  import type { ScenarioSetting } from '../../backend/bindings';
  import { reported } from '../../design/toasts.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';

  let { id, setting }: { id: string; setting: ScenarioSetting } = $props();
  const { giver, is_own, field } = $derived(setting);
</script>

{#if giver && is_own}
  <button type="button" class="clip pill medium" onclick={() => reported(project.set(id, field.key, null))}>
    Reset to {giver.name}’s
  </button>
{:else if giver}
  <button
    type="button"
    class="clip inherited pill medium"
    title="A change here applies to this scenario only. Click to change it in {giver.name}."
    onclick={() => navigation.go({ kind: 'scenario', id: giver.id, field: field.key })}
  >
    From {giver.name}
  </button>
{/if}

<style>
  button {
    font-size: var(--text-xs);
  }
  button:not(.inherited, :hover) {
    background: none;
  }
</style>
