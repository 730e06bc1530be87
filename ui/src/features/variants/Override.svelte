<!-- One variant's value for one thing. Empty leaves the project's own. -->
<script lang="ts">
  import type { OverrideRow, VariantView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import TextInput from '../../design/TextInput.svelte';
  import { reported } from '../../design/toasts.svelte';
  import { project } from '../../project/project.svelte';

  let { variant, row, value }: { variant: VariantView; row: OverrideRow; value: string | null } = $props();

  let invalid = $state(false);

  async function store(text: string) {
    const work =
      row.reference && text.trim()
        ? project.edit('set_override', { variant: variant.id, reference: row.reference, text })
        : project.set(variant.id, `set.${row.id}.${row.field}`, null);
    invalid = !(await reported(work));
    return !invalid;
  }
</script>

{#if row.reference}
  <TextInput
    numeric
    label="{row.reference} in {variant.name}"
    value={value === '' ? '(blank)' : (value ?? '')}
    placeholder="same"
    {invalid}
    oncommit={store}
    onrevert={() => (invalid = false)}
  />
{:else if value !== null}
  <Button small onclick={() => store('')}>Take it out</Button>
{/if}
