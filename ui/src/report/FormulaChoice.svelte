<!-- A formula that is picked from a list, or else typed. -->
<script lang="ts">
  import type { Widget } from '../backend/bindings';
  import Button from '../design/Button.svelte';
  import { DownIcon, FormulaIcon } from '../design/icons';
  import { openMenu } from '../design/menu';
  import Picker from '../design/Picker.svelte';
  import FormulaEditor from '../formula/FormulaEditor.svelte';

  interface Props {
    widget: Pick<Widget, 'label' | 'help' | 'choices'>;
    /** Whose names it can use. */
    home: string | undefined;
    value: string;
    onchange: (formula: string) => void;
  }

  let { widget, home, value, onchange }: Props = $props();

  const { label, help, choices } = $derived(widget);
  let isTyping = $state(false);
  const isListed = $derived(!isTyping && choices.some((it) => it.value === value));
  const items = $derived(choices.map((it) => ({ ...it, run: () => pick(it.value) })));

  function pick(chosen: string) {
    isTyping = false;
    onchange(chosen);
  }
</script>

<div class={['row grow', { typed: !isListed }]} title={help}>
  {#if isListed}
    <div class="picker"><Picker {label} options={choices} {value} onpick={pick} /></div>
    <Button icon={FormulaIcon} title="{label}: write a formula" onclick={() => (isTyping = true)} />
  {:else}
    <div class="grow"><FormulaEditor quiet {label} owner={home} {value} oncommit={onchange} /></div>
    {#if items.length > 0}
      <Button
        icon={DownIcon}
        title="{label}: choose from a list"
        onclick={(event) => openMenu(event, items)}
      />
    {/if}
  {/if}
</div>

<style>
  .row {
    align-items: start;
    gap: 0;
  }
  .picker {
    display: grid;
  }
</style>
