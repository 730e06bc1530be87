<!-- One setting of a search, under its label. A formula is picked from the usual ones, or else typed. -->
<script lang="ts">
  import type { SearchSetting } from '../../backend/bindings';
  import { reported } from '../../design/toasts.svelte';
  import Field from '../../forms/Field.svelte';
  import { project } from '../../project/project.svelte';
  import FormulaChoice from '../../report/FormulaChoice.svelte';

  let { id, setting }: { id: string; setting: SearchSetting } = $props();

  const { field, home, choices } = $derived(setting);
  const { key, label, help, control } = $derived(field);
</script>

<div class={['setting', control.type]} data-setting={key}>
  <p class="hint clip" title={help}>{label}</p>
  {#if control.type === 'formula'}
    <FormulaChoice
      widget={{ label, help, choices }}
      {home}
      value={String(field.value ?? '')}
      onchange={(text) => reported(project.set(id, key, text))}
    />
  {:else}
    <Field {id} {field} layout="bare" />
  {/if}
</div>

<style>
  .setting {
    flex: 0 1 140px;
    min-width: 0;
  }
  .text,
  .number {
    flex: 0 0 84px;
  }
  .formula {
    flex: 1 1 150px;
  }
  .formula :global(.picker) {
    flex: 1;
    min-width: 0;
  }
  .setting :global(.field.bare.number) {
    display: block;
  }
</style>
