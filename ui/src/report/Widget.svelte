<script lang="ts">
  import type { Widget } from '../backend/bindings';
  import Picker from '../design/Picker.svelte';
  import Segmented from '../design/Segmented.svelte';
  import { project } from '../project/project.svelte';
  import FormulaChoice from './FormulaChoice.svelte';
  import type { Host } from './host.svelte';
  import NumberInput from './NumberInput.svelte';

  let { widget, host }: { widget: Widget; host: Host } = $props();

  const { key, label, kind, choices, also, effect } = $derived(widget);
  // What was just chosen is shown until the answer to it comes.
  let value = $derived(widget.value);

  async function choose(chosen = '') {
    if (chosen === value) return;
    value = chosen;
    if (effect?.type !== 'set_up') return host.choose({ ...also, [key]: chosen });
    const revision = project.revision;
    await host.act({ effect: { ...effect, options: { ...effect.options, value: chosen } }, options: {} });
    // It was refused, so no new answer will come.
    if (project.revision === revision) value = widget.value;
  }
</script>

{#if kind.type === 'segmented'}
  <Segmented {label} options={choices} bind:value={() => value, choose} />
{:else if kind.type === 'picker'}
  <div class="picker" title={widget.help || undefined}>
    <Picker {label} options={choices} {value} onpick={choose} />
  </div>
{:else if kind.type === 'text'}
  <input
    class="box"
    aria-label={label}
    placeholder={kind.placeholder}
    spellcheck="false"
    oninput={({ currentTarget }) => host.choose({ [key]: currentTarget.value })}
    {@attach (input) => input.focus()}
  />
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
