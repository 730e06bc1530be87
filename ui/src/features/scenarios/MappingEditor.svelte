<!-- One table that takes part: the steps that add to its columns. -->
<script lang="ts">
  import type { Mapping } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { AddIcon } from '../../design/icons';
  import { navigation } from '../../project/navigation.svelte';
  import RuleEditor from './RuleEditor.svelte';

  let { id, mapping }: { id: string; mapping: Mapping } = $props();

  const { setting, part } = $derived(mapping);
  const { field } = $derived(setting);
  const isOpen = $derived(setting.is_own || setting.giver !== null || navigation.page.field === field.key);
  const help = $derived(part ?? 'Read by the rules');
</script>

{#if isOpen}
  <RuleEditor {id} setting={{ ...setting, field: { ...field, help } }} />
{:else}
  <div class="row">
    <span class="heading">{field.label}</span>
    <span class="hint grow">{help}</span>
    <Button
      small
      icon={AddIcon}
      aria-label="Add steps to {field.label}"
      onclick={() => navigation.go({ ...navigation.page, field: field.key })}
    >
      Steps
    </Button>
  </div>
{/if}
