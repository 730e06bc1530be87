<!-- In read-only mode, the constants that have a range, for a what-if without leaving the page. -->
<script lang="ts">
  import Field from '../../forms/Field.svelte';
  import { fieldOf } from '../../forms/fields';
  import PageSection from '../../page/PageSection.svelte';
  import { query } from '../../project/query.svelte';

  const forms = query('constants', () => ({}));
  const sliders = $derived(
    (forms.value ?? []).flatMap((form) => {
      const field = fieldOf(form, 'value');
      const help = String(fieldOf(form, 'note')?.value ?? '');
      return field?.control.type === 'number' && field.control.slider
        ? [{ id: form.id, field: { ...field, label: form.name.replaceAll('_', ' '), help } }]
        : [];
    }),
  );
</script>

{#if sliders.length > 0}
  <PageSection title="What if?" hint="Curves and tables can be tried too, on their own pages">
    <div>
      {#each sliders as { id, field } (id)}<Field {id} {field} layout="panel" />{/each}
    </div>
  </PageSection>
{/if}

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(210px, 1fr));
    gap: var(--space-2) var(--space-5);
  }
</style>
