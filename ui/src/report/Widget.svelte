<script lang="ts">
  import type { Widget } from '../backend/bindings';
  import Picker from '../design/Picker.svelte';
  import Segmented from '../design/Segmented.svelte';
  import FormulaChoice from './FormulaChoice.svelte';
  import type { Host } from './host.svelte';
  import NumberInput from './NumberInput.svelte';

  let { widget, host }: { widget: Widget; host: Host } = $props();

  const { key, label, kind, choices, also } = $derived(widget);
  // What was just chosen is shown until the answer to it comes.
  let value = $derived(widget.value);

  function choose(chosen = '') {
    if (chosen === value) return;
    value = chosen;
    host.choose({ ...also, [key]: chosen });
  }
</script>

{#if kind.type === 'segmented'}
  <Segmented {label} options={choices} bind:value={() => value, choose} />
{:else if kind.type === 'picker'}
  <div class="picker"><Picker {label} options={choices} {value} onpick={choose} /></div>
{:else if kind.type === 'number'}
  <NumberInput
    {...kind}
    {label}
    value={value === '' ? null : Number(value)}
    onchange={(it) => choose(it?.toString())}
  />
{:else}
  <FormulaChoice {widget} home={kind.home ?? undefined} {value} onchange={choose} />
{/if}

<style>
  .picker {
    display: grid;
    flex: 0 1 160px;
    width: 160px;
    min-width: 0;
  }
</style>
