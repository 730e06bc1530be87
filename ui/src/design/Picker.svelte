<script lang="ts" generics="T extends string">
  import { DownIcon } from './icons';
  import { openMenu } from './menu';

  interface Props {
    label: string;
    options: { value: T; label: string; help?: string }[];
    value: T;
    onpick: (value: T) => unknown;
  }

  let { label, options, value, onpick }: Props = $props();
  const chosen = $derived(options.find((option) => option.value === value));

  function open(event: MouseEvent) {
    const items = options.map((option) => ({
      label: option.label,
      help: option.help,
      chosen: option === chosen,
      run: () => onpick(option.value),
    }));
    openMenu(event, items);
  }
</script>

<button
  type="button"
  class="box row"
  aria-label={label}
  aria-haspopup="menu"
  disabled={options.length === 0}
  onclick={open}
>
  <span class="grow clip">{chosen?.label ?? 'Choose…'}</span>
  <DownIcon color="var(--ink-faint)" />
</button>

<style>
  button {
    gap: var(--space-1);
    padding-right: 6px;
  }
</style>
