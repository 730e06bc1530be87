<!-- One stop for Tab, within which the arrows move. -->
<script lang="ts">
  import { ErrorIcon } from './icons';

  interface Props {
    label: string;
    tabs: { key: string; label: string; hasProblem?: boolean }[];
    current: string;
    onpick: (key: string) => void;
  }

  let { label, tabs, current, onpick }: Props = $props();

  function step(event: KeyboardEvent & { currentTarget: HTMLElement }, index: number) {
    const to = index + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN);
    if (!tabs[to]) return;
    onpick(tabs[to].key);
    event.currentTarget.parentElement?.querySelectorAll('button')[to]?.focus();
  }
</script>

<div class="row grow gap-0" role="tablist" aria-label={label}>
  {#each tabs as { key, label, hasProblem }, index (key)}
    <button
      type="button"
      class="row flex-none gap-1 soft medium"
      role="tab"
      aria-selected={key === current}
      tabindex={key === current ? 0 : -1}
      onclick={() => onpick(key)}
      onkeydown={(event) => step(event, index)}
    >
      {label}
      {#if hasProblem}<ErrorIcon color="var(--bad)" aria-label="Has a problem" />{/if}
    </button>
  {/each}
</div>

<style>
  div {
    overflow: auto hidden;
  }
  button {
    height: 34px;
    padding: 0 10px;
  }
  button:hover,
  [aria-selected='true'] {
    color: var(--ink);
  }
  [aria-selected='true'] {
    box-shadow: inset 0 -2px var(--accent);
  }
</style>
