<script lang="ts">
  import { RuleIcon } from '../../design/icons';
  import Field from '../../forms/Field.svelte';
  import { fieldOf } from '../../forms/fields';
  import PageHeader from '../../page/PageHeader.svelte';
  import type { Thing } from '../../project/kinds';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Trial from './Trial.svelte';

  let { thing }: { thing: Thing } = $props();

  const form = query('form', () => ({ id: thing.id }));
  const fields = $derived(['parameters', 'formula', 'note'].flatMap((key) => fieldOf(form.value, key) ?? []));
  const parameters = $derived(String(fieldOf(form.value, 'parameters')?.value ?? ''));

  $effect(() => {
    navigation.selection = { thing };
  });
</script>

<PageHeader
  icon={RuleIcon}
  title={thing}
  summary={project.outline.rules.find(({ id }) => id === thing.id)?.summary}
/>

<div class="sheet">
  <div class="columns">
    <div class="stack">
      {#each fields as field (field.key)}<Field id={thing.id} {field} steps />{/each}
    </div>
    {#if form.value}<Trial rule={thing} {parameters} />{/if}
  </div>
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: minmax(0, 1fr) clamp(260px, 36%, 340px);
    align-items: start;
    gap: var(--space-5);
  }
  .stack {
    gap: var(--space-4);
  }
</style>
