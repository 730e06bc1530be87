<!-- Some of a scenario's settings. Rules that it does not use are folded away. -->
<script lang="ts">
  import { SvelteSet } from 'svelte/reactivity';
  import type { ScenarioSetting } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { AddIcon } from '../../design/icons';
  import { reported } from '../../design/toasts.svelte';
  import Field from '../../forms/Field.svelte';
  import { navigation } from '../../project/navigation.svelte';
  import { project } from '../../project/project.svelte';
  import LineupEditor from './LineupEditor.svelte';
  import { revealed } from './reveal';
  import RuleEditor from './RuleEditor.svelte';
  import Source from './Source.svelte';

  let { id, settings }: { id: string; settings: ScenarioSetting[] } = $props();

  const unfolded = new SvelteSet<string>();
  const isFolded = ({ kind, is_own, giver, field }: ScenarioSetting) =>
    kind === 'rule' && !is_own && !giver && !field.error && !unfolded.has(field.key);
  const plain = $derived(settings.filter(({ kind }) => kind === 'plain'));
  const lineups = $derived(settings.filter(({ kind }) => kind === 'rows'));
  const rules = $derived(settings.filter((it) => it.kind === 'rule' && !isFolded(it)));
  const folded = $derived(settings.filter(isFolded));

  async function addTable(field: string) {
    const edited = await reported(project.edit('new_setting_table', { id, field }));
    if (edited?.created) navigation.go({ kind: 'table', id: edited.created });
  }

  $effect(() => {
    if (navigation.page.field) unfolded.add(navigation.page.field);
  });
</script>

{#each lineups as setting (setting.field.key)}<LineupEditor {id} {setting} />{/each}
{#if plain.length > 0}
  <div class="fields">
    {#each plain as setting (setting.field.key)}
      {const { field } = $derived(setting)}
      <div class="setting stack gap-1" {@attach revealed(field.key)}>
        <div class="row"><span class="heading">{field.label}</span><Source {id} {setting} /></div>
        <Field {id} {field} layout="bare" />
        {#if setting.offers_table}
          <div>
            <Button small icon={AddIcon} onclick={() => addTable(field.key)}>New table of {field.key}</Button>
          </div>
        {/if}
        {#if field.help && !field.error}<p class="hint">{field.help}</p>{/if}
      </div>
    {/each}
  </div>
{/if}
{#each rules as setting (setting.field.key)}<RuleEditor {id} {setting} />{/each}
{#if folded.length > 0}
  <div class="row wrap">
    {#each folded as { field } (field.key)}
      <Button
        small
        icon={AddIcon}
        title={field.help}
        onclick={() => navigation.go({ ...navigation.page, field: field.key })}
      >
        {field.label}
      </Button>
    {/each}
  </div>
{/if}

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(200px, 1fr));
    gap: var(--space-3) var(--space-4);
  }
  .setting :global(.field.bare.number) {
    display: flex;
    flex-direction: column;
    align-items: stretch;
  }
</style>
