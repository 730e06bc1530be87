<script lang="ts">
  import type { Field as FormField } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import { AddIcon, ConstantIcon } from '../../design/icons';
  import Field from '../../forms/Field.svelte';
  import { fieldOf } from '../../forms/fields';
  import Fields from '../../forms/Fields.svelte';
  import { numbers, shownText } from '../../lib/numbers';
  import PageHeader from '../../page/PageHeader.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { query } from '../../project/query.svelte';
  import ThingLine from '../../project/ThingLine.svelte';
  import { addThing } from '../../project/things';

  const forms = query('constants', () => ({}));

  function numberText(amount: number, field?: FormField) {
    const control = field?.control.type === 'number' ? field.control : undefined;
    if (control?.percent) return `${numbers.full(amount * 100)}%`;
    return `${numbers.full(amount)} ${control?.unit ?? ''}`.trim();
  }

  let touched = $derived(navigation.page.id);
  $effect(() => {
    const form = forms.value?.find(({ id }) => id === touched);
    navigation.selection = form ? { subject: { type: 'thing', id: form.id }, thing: form } : {};
  });
</script>

<PageHeader icon={ConstantIcon} title="Constants" summary="Numbers to tune, which any formula can read">
  <Button look="quiet" icon={AddIcon} title="Add a constant" onclick={() => addThing('constant')}>
    Constant
  </Button>
</PageHeader>

{#if forms.value?.length === 0}
  <Empty
    icon={ConstantIcon}
    title="No constants yet"
    text="A constant gives a name to a number that many formulas share, such as the damage of a critical hit. Give it a range, and tune it with a slider."
  >
    <Button look="primary" icon={AddIcon} onclick={() => addThing('constant')}>Add a constant</Button>
  </Empty>
{:else if forms.value}
  <div class="sheet">
    <ul class="card">
      {#each forms.value as form (form.id)}
        {const value = $derived(fieldOf(form, 'value'))}
        {const note = $derived(String(fieldOf(form, 'note')?.value ?? ''))}
        {const isComputed = $derived(typeof value?.value === 'string' && value.value.startsWith('='))}
        <ThingLine thing={{ kind: 'constant', id: form.id, name: form.name }}>
          {#snippet about()}<span class="clip hint" title={note}>{note}</span>{/snippet}
          {#snippet line()}
            <div class={['value', { computed: isComputed }]} onfocusin={() => (touched = form.id)}>
              {#if value}<Field id={form.id} field={{ ...value, label: form.name }} layout="bare" />{/if}
              {#if isComputed && form.result}
                {const text = $derived(shownText(form.result, (it) => numberText(it, value)))}
                <output class="figure right clip medium" aria-label="Value of {form.name}" title={text}>
                  {text}
                </output>
              {/if}
              {#if form.estimate && form.result}
                <p class="hint estimate right" title={form.estimate}>
                  ≈ {shownText(form.result)}, an estimate
                </p>
              {/if}
            </div>
          {/snippet}
          <Fields {form} except={['value']} />
        </ThingLine>
      {/each}
    </ul>
  </div>
{/if}

<style>
  .estimate {
    margin-top: var(--space-1);
  }
  .value {
    width: 42%;
    padding: var(--space-2) 0 var(--space-2) var(--space-2);
  }
  .computed {
    display: grid;
    grid-template-columns: minmax(0, 1fr) 104px;
    align-items: center;
    column-gap: var(--space-2);
    width: 70%;
  }
  .computed .estimate {
    grid-column: 1 / -1;
  }
  .computed :global(.field.number > .box) {
    grid-area: 1 / 1 / 2 / -1;
  }
  .computed :global(.field.number input) {
    font-family: var(--font-mono);
    font-size: var(--text-sm);
    text-align: left;
    text-overflow: ellipsis;
  }
  .computed :global(.slider),
  .computed :global(.box .hint) {
    display: none;
  }
  output {
    padding-right: var(--space-2);
  }
</style>
