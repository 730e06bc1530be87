<!-- A form's fields, with the short ones side by side where there is room. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { Field as FieldView, Form } from '../backend/bindings';
  import Advanced from '../design/Advanced.svelte';
  import { namesNew } from '../project/things';
  import Field from './Field.svelte';
  import { fieldOf } from './fields';

  interface Props {
    form: Form;
    /** The keys of the fields that the page shows elsewhere. */
    except?: string[];
    /** By key: the fields that the page draws itself. */
    own?: Record<string, Snippet<[FieldView]>>;
  }

  let { form, except = [], own = {} }: Props = $props();

  const isWide = ({ key, control }: FieldView) =>
    (key === 'name' && !fieldOf(form, 'label')) ||
    ['formula', 'note', 'choice', 'labels'].includes(control.type);
</script>

{#snippet list(fields: FieldView[])}
  <div class="fields" {@attach namesNew(form.id)}>
    {#each fields.filter(({ key }) => !except.includes(key)) as field (field.key)}
      {const draw = $derived(own[field.key])}
      <div class={{ wide: isWide(field) }}>
        {#if draw}{@render draw(field)}{:else}<Field id={form.id} {field} />{/if}
      </div>
    {/each}
  </div>
{/snippet}

{#each form.sections as section (section.key)}
  {#if section.key === 'advanced'}
    <Advanced>{@render list(section.fields)}</Advanced>
  {:else}
    {@render list(section.fields)}
  {/if}
{/each}

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(max(130px, 30%), 1fr));
    gap: var(--space-3);
  }
  .wide {
    grid-column: 1 / -1;
  }
</style>
