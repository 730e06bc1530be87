<!-- Finds a number or a column to move. -->
<script lang="ts">
  import type { Tunable } from '../../backend/bindings';
  import Dialog from '../../design/Dialog.svelte';
  import Finder from '../../design/Finder.svelte';
  import Notice from '../../design/Notice.svelte';
  import { numbers } from '../../lib/numbers';
  import { KIND_ICONS } from '../../project/kinds';
  import { query } from '../../project/query.svelte';
  import { isSame } from './varying';

  interface Props {
    /** What these depend on is listed first. */
    targets: string[];
    taken: Tunable[];
    onpick: (tunable: Tunable) => void;
    close: () => void;
  }

  let { targets, taken, onpick, close }: Props = $props();

  let text = $state('');
  const found = query('tunables', () => ({ text, targets }));
  const offered = $derived(found.value?.filter((it) => !taken.some((other) => isSame(it, other))));

  function pick(tunable: Tunable) {
    close();
    onpick(tunable);
  }
</script>

<Dialog title="Choose what may move" {close}>
  <Finder
    label="Find a number"
    placeholder="A constant, a setting, a column, or a row for its cells"
    nothing="No typed-in number has that name."
    height={308}
    bind:text
    entries={offered}
    isStale={found.stale}
    onpick={pick}
  >
    {#snippet line(tunable)}
      {const Glyph = $derived(KIND_ICONS[tunable.kind])}
      <Glyph /><span class="grow clip">{tunable.label} <span class="hint">{tunable.row}</span></span>
      <span class="hint figure">
        {tunable.value === null ? 'whole column' : numbers.full(tunable.value, tunable)}
      </span>
    {/snippet}
  </Finder>
  {#if found.failure}<Notice>{found.failure.message}</Notice>{/if}
</Dialog>
