<!-- One of a chart's formulas: picked from a list, or written. -->
<script lang="ts">
  import type { Channel } from '../../backend/bindings';
  import Button from '../../design/Button.svelte';
  import { DownIcon, FormulaIcon, SeveralIcon } from '../../design/icons';
  import { openMenu } from '../../design/menu';
  import { reported } from '../../design/toasts.svelte';
  import FormulaEditor from '../../formula/FormulaEditor.svelte';
  import { project } from '../../project/project.svelte';

  let { id, channel }: { id: string; channel: Channel } = $props();

  let wantsFormula = $state(false);
  const { label, options } = $derived(channel);
  const isWritten = $derived(wantsFormula || channel.is_formula);
  const chosen = $derived(options.filter((option) => option.chosen).map((option) => option.label));

  const store = (text: string) => reported(project.set(id, channel.key, text.trim() || null));

  function replace(event: MouseEvent) {
    const item = ({ label, alone, chosen }: Channel['options'][number]) => ({
      label,
      chosen,
      run: () => {
        wantsFormula = false;
        return store(alone);
      },
    });
    const write = { label: 'A formula…', icon: FormulaIcon, run: () => (wantsFormula = true) };
    openMenu(event, [...options.map(item), write]);
  }

  function toggle(event: MouseEvent) {
    openMenu(
      event,
      options.map(({ label, chosen, toggled }) => ({ label, chosen, run: () => store(toggled) })),
    );
  }
</script>

<div class="stack gap-1">
  <span class="field-label">{label}</span>
  <div class="row gap-1">
    <button
      type="button"
      class="box row grow gap-1"
      aria-label={label}
      aria-haspopup="menu"
      onclick={replace}
    >
      <span class="grow">{channel.is_formula ? 'A formula' : chosen.join(', ') || 'Choose…'}</span>
      <DownIcon color="var(--ink-faint)" />
    </button>
    {#if channel.many}
      <Button icon={SeveralIcon} title="Add to or remove from {label}" onclick={toggle} />
    {/if}
  </div>
  {#if isWritten}
    <FormulaEditor
      label="{label} formula"
      owner={id}
      isFilter={channel.key === 'filter'}
      value={channel.text}
      oncommit={store}
      quiet
    />
  {/if}
</div>

<style>
  .box {
    padding: 3px 6px 3px var(--space-2);
    overflow-wrap: anywhere;
  }
</style>
