<script lang="ts" generics="T extends string">
  import { DownIcon } from './icons';
  import type { Icon } from './icons';
  import { type MenuItem, openMenu } from './menu';

  interface Props {
    label: string;
    options: { value: T; label: string; help?: string; icon?: Icon }[];
    /** Items of its menu that follow the options. */
    more?: MenuItem[];
    value: T;
    onpick: (value: T) => unknown;
  }

  let { label, options, more = [], value, onpick }: Props = $props();
  const chosen = $derived(options.find((option) => option.value === value));

  function open(event: MouseEvent) {
    const items = options.map((option) => ({
      ...option,
      chosen: option === chosen,
      run: () => onpick(option.value),
    }));
    openMenu(event, [...items, ...more]);
  }
</script>

<button
  type="button"
  class="box row gap-1"
  aria-label={label}
  aria-haspopup="menu"
  disabled={options.length === 0}
  onclick={open}
>
  {#if chosen?.icon}<chosen.icon color="var(--ink-faint)" />{/if}
  <span class="grow clip">{chosen?.label ?? 'Choose…'}</span>
  <DownIcon color="var(--ink-faint)" />
</button>

<style>
  button {
    padding-right: 6px;
  }
</style>
