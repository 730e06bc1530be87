<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    options: { value: T; label: string; help?: string }[];
    value: T | undefined;
  }

  let { label, options, value = $bindable() }: Props = $props();
</script>

<div role="group" aria-label={label}>
  {#each options as option (option.value)}
    <button
      class="field-label"
      type="button"
      title={option.help}
      aria-pressed={option.value === value}
      onclick={() => (value = option.value)}
    >
      {option.label}
    </button>
  {/each}
</div>

<style>
  div {
    display: inline-flex;
    flex: none;
    width: fit-content;
    padding: 2px;
    border-radius: calc(var(--radius) + 1px);
    background: var(--hover);
  }
  button {
    height: 24px;
    padding: 0 10px;
    border-radius: calc(var(--radius) - 1px);
    white-space: nowrap;
  }
  button:hover {
    color: var(--ink);
  }
  [aria-pressed='true'] {
    background: var(--thumb);
    box-shadow: 0 0 0 1px var(--border-strong);
    color: var(--ink);
  }
</style>
