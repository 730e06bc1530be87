<!-- The curve's form, which lists only the fields that apply now. -->
<script lang="ts">
  import type { CurveView } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { AddIcon, CloseIcon, PasteIcon, PinIcon } from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import { prompt } from '../../design/prompt';
  import Section from '../../design/Section.svelte';
  import { reported } from '../../design/toasts.svelte';
  import Field from '../../forms/Field.svelte';
  import { project } from '../../project/project.svelte';
  import { query } from '../../project/query.svelte';
  import { askForPoints, clearBaseline } from './points';
  import RateRanges from './RateRanges.svelte';

  let { id, curve }: { id: string; curve: CurveView | undefined } = $props();

  const form = query('form', () => ({ id }));
  const FOLDED = ['about', 'advanced'];
  const open = $state<Record<string, boolean>>({});

  const parameters = $derived(
    (form.value?.sections ?? [])
      .flatMap(({ fields }) => fields)
      .filter(({ key }) => key.startsWith('params.'))
      .map(({ key, label }) => ({ label, run: () => reported(project.set(id, key, null)) })),
  );

  function addParameter() {
    prompt({
      title: 'Add a parameter',
      action: 'Add',
      label: 'Name',
      placeholder: 'Name',
      help: 'The formula reads it by this name. It starts at 1, and gets a slider.',
      accepts: (name) => name !== '' && parameters.every(({ label }) => label !== name),
      submit: (name) => project.set(id, `params.${name}`, 1),
    });
  }
</script>

<div class="settings scrolls">
  {#each form.value?.sections ?? [] as { key, title, fields } (key)}
    <Section
      {title}
      bind:open={
        () => open[key] ?? (!FOLDED.includes(key) || fields.some(({ error }) => error)),
        (now) => (open[key] = now)
      }
    >
      {#each fields as field (field.key)}
        {#if field.control.type === 'rate_ranges'}
          {#if curve}<RateRanges {id} {curve} error={field.error} />{/if}
        {:else}
          <Field {id} {field} layout="panel" />
        {/if}
      {/each}
      {#if key === 'shape' && curve?.level_field === 'points'}
        <Button icon={PasteIcon} onclick={() => askForPoints(id, 'points')}>Paste points</Button>
      {:else if key === 'shape' && fields.some((it) => it.key === 'expression')}
        <div class="row gap-1">
          <Button small icon={AddIcon} onclick={addParameter}>Add a parameter</Button>
          {#if parameters.length > 0}
            <Button small look="quiet" onclick={(event) => openMenu(event, parameters)}>Remove…</Button>
          {/if}
        </div>
      {:else if key === 'baseline'}
        <div class="row gap-1">
          <Button
            small
            icon={PinIcon}
            title="Keep the present values behind the curve, to compare with"
            onclick={() => reported(project.edit('pin_baseline', { id }))}
          >
            Pin
          </Button>
          <Button small icon={PasteIcon} onclick={() => askForPoints(id, 'baseline')}>Paste</Button>
          {#if curve?.baseline}
            <Button small look="quiet" icon={CloseIcon} onclick={() => reported(clearBaseline(id))}>
              Clear
            </Button>
          {/if}
        </div>
      {/if}
    </Section>
  {/each}
</div>

<style>
  .settings {
    border-right: var(--line);
  }
</style>
