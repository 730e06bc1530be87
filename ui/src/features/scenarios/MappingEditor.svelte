<!-- One table that takes part: the roles that it fills, and the steps that add to its columns. -->
<script lang="ts">
  import type { Mapping } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { AddIcon, TickIcon } from '../../design/icons';
  import { navigation } from '../../project/navigation.svelte';
  import RuleEditor from './RuleEditor.svelte';

  let { id, mapping }: { id: string; mapping: Mapping } = $props();

  const { setting, roles, part } = $derived(mapping);
  const { field } = $derived(setting);
  const isOpen = $derived(setting.is_own || setting.giver !== null || navigation.page.field === field.key);
  const help = $derived(
    part ? `Each row is ${/^[aeio]/.test(part) ? 'an' : 'a'} ${part}.` : 'Read by the rules.',
  );
</script>

{#snippet list()}
  <ul class="row wrap gap-1" aria-label="Roles of {field.label}">
    {#each roles as { name, help, filled_by } (name)}
      <li
        class={['row', { filled: filled_by }]}
        title="{filled_by ? `Filled by ${filled_by}` : 'Not filled'}. {help}"
      >
        {#if filled_by}<TickIcon aria-label="Filled" />{/if}<code>{name}</code>
      </li>
    {/each}
  </ul>
{/snippet}

{#if isOpen}
  <RuleEditor {id} setting={{ ...setting, field: { ...field, help } }}>{@render list()}</RuleEditor>
{:else}
  <div class="stack gap-1">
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
    {#if roles.length > 0}{@render list()}{/if}
  </div>
{/if}

<style>
  li {
    gap: 2px;
    padding: 0 5px;
    border: 1px dashed var(--border-strong);
    border-radius: var(--radius-sm);
    color: var(--ink-faint);
  }
  code {
    font-size: var(--text-xs);
  }
  .filled {
    border-color: transparent;
    background: var(--good-wash);
    color: var(--good);
  }
</style>
