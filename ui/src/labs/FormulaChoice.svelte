<!-- A formula that is picked from a list, or else typed. -->
<script lang="ts">
  import type { LabChoices } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { DownIcon, FormulaIcon } from '../design/icons';
  import { openMenu } from '../design/menu';
  import Picker from '../design/Picker.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';

  interface Props {
    offered: LabChoices;
    key: string;
    value: string;
    onchange: (formula: string) => void;
  }

  let { offered, key, value, onchange }: Props = $props();

  let isTyping = $state(false);
  const formula = $derived(offered.formulas.find((it) => it.key === key));

  function pick(chosen: string) {
    isTyping = false;
    onchange(chosen);
  }
</script>

{#if formula}
  {const { label, help, home, options } = $derived(formula)}
  {const isListed = $derived(!isTyping && options.some((option) => option.value === value))}
  <div class={['choice', { typed: !isListed }]} data-choice={label}>
    <span class="hint" title={help}>{label}</span>
    <div class="row">
      {#if isListed}
        <div class="grow control"><Picker {label} {options} {value} onpick={pick} /></div>
        <Button icon={FormulaIcon} title="{label}: write a formula" onclick={() => (isTyping = true)} />
      {:else}
        <div class="grow" title={help}>
          <FormulaEditor quiet {label} owner={home} {value} oncommit={onchange} />
        </div>
        {#if options.length > 0}
          <Button
            icon={DownIcon}
            title="{label}: choose from a list"
            onclick={(event) =>
              openMenu(
                event,
                options.map((option) => ({ ...option, run: () => pick(option.value) })),
              )}
          />
        {/if}
      {/if}
    </div>
  </div>
{/if}

<style>
  .choice {
    flex: 1 1 150px;
    min-width: 0;
  }
  .typed {
    flex: 3 1 330px;
  }
  .row {
    align-items: start;
    gap: 0;
  }
  .control {
    display: grid;
  }
</style>
