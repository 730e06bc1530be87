<script lang="ts">
  import { componentJob } from '../../backend/job.svelte';
  import Button from '../../design/Button.svelte';
  import Empty from '../../design/Empty.svelte';
  import { AddIcon, VariantIcon } from '../../design/icons';
  import Notice from '../../design/Notice.svelte';
  import PageHeader from '../../page/PageHeader.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import Standing from '../../verdicts/Standing.svelte';
  import { addVariant } from '../review';
  import Override from './Override.svelte';
  import VariantHead from './VariantHead.svelte';

  const answer = query('variants', () => ({}));
  const judged = query('variant_targets', () => ({}), componentJob());
  // After a variant comes or goes, the old columns would stand under the wrong names.
  const targets = $derived(
    judged.value?.filter(({ values }) => values.length === answer.value?.variants.length) ?? [],
  );
</script>

<PageHeader icon={VariantIcon} title="Variants" summary="Sets of values to weigh against each other">
  <Button look="quiet" icon={AddIcon} title="Add a variant" onclick={() => addVariant()}>Variant</Button>
</PageHeader>

{#if project.outline.review.variants.length === 0}
  <Empty
    icon={VariantIcon}
    title="No variants yet"
    text="A variant, such as “option A” or “hard mode”, is a set of values to use in place of the project’s own. See what each does to the targets, then apply or export it."
  >
    <Button look="primary" icon={AddIcon} onclick={() => addVariant()}>Add a variant</Button>
  </Empty>
{:else if answer.value}
  {const { variants, overrides } = $derived(answer.value)}
  <div class="page" aria-busy={answer.stale}>
    {#each variants as { id, problem } (id)}{#if problem}<Notice boxed>{problem}</Notice>{/if}{/each}
    <table style:min-width="{300 + 150 * variants.length}px">
      <thead>
        <tr>
          <td></td>
          <th class="stored">Current state</th>
          {#each variants as variant (variant.id)}<th class="variant"><VariantHead {variant} /></th>{/each}
        </tr>
      </thead>
      <tbody aria-label="Values">
        <tr><th class="heading" colspan={variants.length + 2}>Values</th></tr>
        {#each overrides as row (`${row.id}.${row.field}`)}
          <tr data-reference={row.reference}>
            <th title={row.reference}>
              {#if row.reference}<code>{row.reference}</code>{:else}<span class="hint">
                  Something that was deleted
                </span>{/if}
            </th>
            <td class="figure clip value" title={row.stored}>{row.stored}</td>
            {#each variants as variant, at (variant.id)}
              <td><Override {variant} {row} value={row.values[at] ?? null} /></td>
            {/each}
          </tr>
        {:else}
          <tr>
            <td class="hint" colspan={variants.length + 2}>
              None yet. Press + beside a variant’s name to give it one.
            </td>
          </tr>
        {/each}
      </tbody>
      {#if targets.length > 0}
        <tbody aria-label="Targets under each" aria-busy={judged.stale}>
          <tr><th class="heading" colspan={variants.length + 2}>Targets</th></tr>
          {#each targets as { name, goal, stored, values }, index (index)}
            <tr data-name={name}>
              <th title="{name}: {goal}">{name} <span class="hint">{goal}</span></th>
              <td class="value"><Standing standing={stored} /></td>
              {#each values as standing, at (at)}
                <td class={['value', standing?.value === stored.value ? 'same' : 'moved']}>
                  <Standing {standing} />
                </td>
              {/each}
            </tr>
          {/each}
        </tbody>
      {/if}
    </table>
    {#if judged.stale && targets.length === 0}<p class="hint heading" role="status">
        Working out the targets…
      </p>{/if}
  </div>
{:else if answer.failure}
  <div class="page"><Notice boxed>{answer.failure.message}</Notice></div>
{:else}
  <p class="page hint" role="status">Working out the variants…</p>
{/if}

<style>
  .page {
    flex: 1;
    padding: var(--space-4) max(var(--space-4), 50% - 560px);
    overflow: auto;
  }
  table {
    width: 100%;
    border-collapse: collapse;
    table-layout: fixed;
  }
  th,
  td {
    height: 36px;
    padding: 2px var(--space-1);
    overflow-wrap: anywhere;
    border-bottom: var(--line);
    font-weight: inherit;
    text-align: left;
  }
  .heading {
    padding-top: var(--space-4);
    font-weight: var(--bold);
  }
  .stored {
    width: 110px;
    font-weight: var(--bold);
  }
  .variant {
    width: 156px;
  }
  .stored,
  .value {
    padding-right: var(--space-3);
    text-align: right;
  }
  .same {
    color: var(--ink-faint);
  }
  .moved {
    font-weight: var(--bold);
  }
</style>
